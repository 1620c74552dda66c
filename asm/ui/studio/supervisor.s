; Watching over a run in STUDIO: which generations are shown, and when the world is empty or settled.

REDRAW_PERIOD = 10              ; ticks between redraws, when not every generation is shown

var run_ended, 1                ; not 0 when the last run stopped because the world was empty
var redraw_time, 1
var witness, 2                  ; the offset in a buffer of the tile where life was last found
var witness_y, 1                ; and its top row

; Shows the generation just computed, unless it is one that may be skipped. Spoils A, X, Y.
.proc redraw_if_due
    lda skip_redraws
    and magnified               ; the whole world takes no drawing
    beq @redraw
    jsr ticks
    tax
    sec
    sbc redraw_time
    cmp #REDRAW_PERIOD
    bcs @due
    rts
@due:
    stx redraw_time
@redraw:
    jmp video_hurry
.endproc

; After a generation: times it, and refills a world that has settled if that is wanted.
; Returns the carry set, and Escape in A, if the run should stop. Spoils X, Y.
.proc supervise
    jsr timing_generation
    lda autoregenerate
    beq @watch
    jsr world_settled
    bcc @done
    jsr random_world
@go_on:
    clc
@done:
    rts

@watch:
    lda rule_birth              ; with birth on 0 neighbours, an empty world is not the end
    lsr a
    bcs @go_on
    jsr find_life
    bcs @go_on
    lda #KEY_ESCAPE
    sta run_ended
    sec
    rts
.endproc

; Returns the carry set if any cell is alive. Spoils A, X, Y.
;
; The tile that had life last time nearly always has some now. If not, it has seldom gone far.
.proc find_life
    lda witness
    sta pointer
    lda witness+1
    clc
    adc world_front+1
    sta pointer+1
    ldy #7
    sec
@row:
    lda (pointer),y
    bne @done
    dey
    bpl @row

    lda witness_y
    beq @search
    sbc #8
@search:
    jsr find_cells_from
    bcs @found
    jsr find_cells
    bcc @done
@found:
    lda cell_y
    sta witness_y
    tya
    and #%11111000
    clc
    adc pointer
    sta witness
    lda pointer+1
    adc #0
    sec
    sbc world_front+1
    sta witness+1               ; with the carry set
@done:
    rts
.endproc

; Returns the carry set if the world is as it was two generations ago.
.proc world_settled
    lda on_rule_engine
    bne @any_rule
    jmp engine_settled
@any_rule:
    jmp rule_settled
.endproc
