; Making a stamp of the pattern that pattern_choose has left in FILE_BUFFER.

; Returns the carry set, after saying why, if the pattern cannot be a stamp. Spoils A, X, Y.
.proc stamp_unpack
    jsr rectangle_measure
    beq @unfit
    ldx saved_height
    beq @unfit

    set_word scratch, STAMP_SIZE
@measure:
    sec
    lda scratch
    sbc rectangle_row_bytes
    sta scratch
    bcs @fits_so_far
    dec scratch+1
    bmi @unfit
@fits_so_far:
    dex
    bne @measure
    beq @fits                   ; always

@unfit:
    jsr text_titled_page
    print NEW_LINE, NEW_LINE, " That is empty, or too large to be", NEW_LINE, " a stamp. L loads it as the world."
    jsr text_any_key
    sec
    rts

@fits:
    copy_word stamp_width, saved_width
    lda saved_height
    sta stamp_height
    sta rows_left
    set_word piece_source, stamp_cells
    lda #STAMP_STRIDE
    sta piece_stride
    jsr unpack_begin
@row:
    lda rectangle_row_bytes
    sta bytes_left
@byte:
    jsr unpack_byte
    ldy #0
    sta (piece_source),y
    jsr piece_next_byte
    dec bytes_left
    bne @byte

    lda saved_planes            ; two colours are stamped as one
    lsr a
    bcs @row_done
    lda rectangle_row_bytes
    sta bytes_left
@skip:
    jsr unpack_byte
    dec bytes_left
    bne @skip
@row_done:
    dec rows_left
    bne @row
    clc
    rts

rows_left:
    .byte 0
bytes_left:
    .byte 0
.endproc
