; Starting the sparse strategy when there are no notes from an earlier step.

; Gets ready to step a world that has been changed from outside. Clears the back buffer, and wakes
; the occupied tiles and their neighbours for two steps, after which both buffers hold true
; generations and can be compared. A crowded world begins a dense run instead. Sets population.
; Spoils A, X, Y.
.proc engine_wake
    sixteenths = awake_pairs    ; borrowed, for the fraction of crowded_tiles
    lda #0                      ; the back buffer is about to be cleared
    sta tally_left
    tax
    jsr start_tally
    lda #FIRST_PATIENCE
    sta tally_left+1
    jsr face_front
    .if ::VARIABLE_WORLD
        lda #%10
        sta warming_up
    .endif
    lda #0
    sta dense_left
    sta busy_tiles
    sta busy_tiles+1
    sta crowded_tiles
    sta crowded_tiles+1
    sta left_wakes
    sta own_wakes
    sta right_wakes
    sta sixteenths
    jsr reset_masks

    with_columns ldx
    stx tile_column
next_column:
    ldx tile_column
    jsr aim_column
    ldx top_slot
    inx
next_tile:
    aim_middle
    aim_target
    ldy #8
    lda #0
clear:
    sta (target_tile),y
    dey
    bne clear
    .repeat 8, row
        .if row > 0
            iny
        .endif
        ora (middle_tile),y
    .endrepeat
    beq surveyed
    jsr wake_around
surveyed:
    lda sixteenths
    clc
    adc #CROWDED_SIXTEENTHS * 16
    sta sixteenths
    bcc counted
    inc crowded_tiles
    bne counted
    inc crowded_tiles+1
counted:
    inx
    cpx end_slot
    bne next_tile
    dec tile_column
    bne next_column
    jmp choose_strategy
.endproc

; Wakes the nine tiles around an occupied one in both sets of masks, and counts it.
; Takes X = its slot. Keeps X. Spoils A, Y.
.proc wake_around
    dex
    jsr wake_three
    inx
    jsr wake_three
    inx
    jsr wake_three
    dex
    inc busy_tiles
    bne done
    inc busy_tiles+1
done:
    rts

wake_three:
    ldy other_slot,x
    jsr wake_slot
    lda other_slot,y
    tay
wake_slot:
    lda #ALL_PAIRS
    sta (left_masks),y
    sta (own_masks),y
    sta (right_masks),y
    rts
.endproc

; Ends a dense run: the next step will look at every row, and so find out which are changing.
; Spoils A, X, Y.
.proc wake_everything
    lda #ALL_PAIRS
    ; Runs on into reset_masks.
.endproc

; Sets every mask of the front buffer to A and clears those of the back. Flags every column in both.
; Spoils A, X, Y.
.proc reset_masks
    sta cells_so_far
    lda #1
    ldx #SECOND_FLAGS + WORLD_COLUMNS + 1
next_flag:
    sta column_flags,x
    dex
    bpl next_flag

    with_columns ldx
next_column:
    jsr aim_column
    ldy #MASKS_PER_COLUMN - 1
    lda #0
clear:
    sta (own_masks),y
    dey
    bpl clear
    with_bands ldy
    lda #END_OF_COLUMN
    iny
    sta (own_masks),y
    tya
    clc
    adc #SLOTS
    tay
    lda #END_OF_COLUMN
    sta (own_masks),y
    ldy end_slot
    dey
    lda cells_so_far
fill:
    sta (own_masks),y
    dey
    cpy top_slot
    bne fill
    dex
    bne next_column
    rts
.endproc
