; FILE_BUFFER as a stream of bytes, with a position and an end.

stream_end:     .res 2

; The header of an empty pattern, as far as the rule.
saved_template:
    .byte "LIFE", SAVED_FORMAT, 1
    .word 0, LIFE_BIRTH, LIFE_SURVIVAL

; Moves to the first byte. Spoils Y.
.proc stream_rewind
    ldy #<FILE_BUFFER
    sty stream
    ldy #>FILE_BUFFER
    sty stream+1
    rts
.endproc

; Moves to a pattern's body. Returns and spoils as stream_left.
.proc stream_seek_body
    lda #SAVED_HEADER_SIZE
    ldx #0
.endproc                        ; falls through

; Moves to offset A (low), X (high). Returns and spoils as stream_left, and spoils Y.
.proc stream_seek
    jsr stream_rewind
.endproc                        ; falls through

; Moves on by A (low), X (high). Returns and spoils as stream_left.
.proc stream_skip
    clc
    adc stream
    sta stream
    txa
    adc stream+1
    sta stream+1
    bcc stream_left
    clc                         ; off the top of memory, so certainly past the end
    rts
.endproc

; Returns carry clear if the position is past the end. Otherwise Z is set if it is at the end.
; Spoils A and scratch + 3.
.proc stream_left
    sec
    lda stream_end
    sbc stream
    sta scratch+3
    lda stream_end+1
    sbc stream+1
    ora scratch+3
    rts
.endproc

; Makes the position the end. Spoils A.
.proc stream_cut
    copy_word stream_end, stream
    rts
.endproc

; Moves back by one byte. Spoils A.
.proc stream_back
    lda stream
    bne @same_page
    dec stream+1
@same_page:
    dec stream
    rts
.endproc

; Writes A, and moves on. Returns Y = 0.
.proc stream_write
    ldy #0
    sta (stream),y
.endproc                        ; falls through

; Reads a byte, and moves on. Returns it in A (the flags do not show it), and Y = 0.
.proc stream_read
    ldy #0
    lda (stream),y
    inc stream
    bne @done
    inc stream+1
@done:
    rts
.endproc

; Sums everything before the position, which is kept and becomes the end.
; Returns the sum of the bytes in scratch, and the sum of the running sums in scratch + 1.
; Spoils A, Y and scratch + 3.
.proc stream_checksum
    jsr stream_cut
    jsr stream_rewind
    lda #0
    sta scratch
    sta scratch+1
@byte:
    jsr stream_read
    clc
    adc scratch
    sta scratch
    clc
    adc scratch+1
    sta scratch+1
    jsr stream_left
    bne @byte
    rts
.endproc
