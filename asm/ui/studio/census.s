; STUDIO's population, and finding the live cells without an engine's help.

var population_known, 1

; Sets the population. Spoils A, X, Y.
;
; Waking an engine costs the back buffer, and with it the undo, so an edited world is counted here.
.proc count_world
    lda population_known
    bne @done
    inc population_known
    lda world_edited
    bne count_cells
    lda on_rule_engine
    bne @any_rule
    jmp engine_count
@any_rule:
    jmp rule_count
@done:
    rts
.endproc

.proc count_cells
    lda #0
    sta population
    sta population+1
    jsr find_cells
    bcc @done
@byte:
    asl a
    bcc @dead
    pha
    jsr population_up
    pla
@dead:
    bne @byte
    jsr find_more_cells
    bcs @byte
@done:
    rts
.endproc

; Finds the first byte of the front buffer with a live cell in it, and find_more_cells the next.
; Each returns it in A with the carry set, or the carry clear. The place is kept in X, Y, pointer
; and cell_y. find_cells_from starts at the band whose top row is A.
find_cells:
    lda #0
find_cells_from:
    sta cell_y
    lda #0
    sta cell_x
    sta cell_x+1
find_in_band:
    jsr cell_locate
    ldx world_columns
find_in_tile:
    lda (pointer),y
    sec
    bne found_cells
find_more_cells:
    iny
    tya
    and #7
    bne find_in_tile
    tya
    bne @same_page
    inc pointer+1
@same_page:
    dex
    bne find_in_tile
    lda cell_y
    clc
    adc #8
    sta cell_y
    cmp world_height
    bcc find_in_band
    clc
found_cells:
    rts

.proc population_up
    inc population
    bne @done
    inc population+1
@done:
    rts
.endproc
