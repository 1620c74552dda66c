; The C64's side of ui/files.s, which says what each routine does. It builds on disc.s.
; Routines spoil A, X, Y and the scratch zero page.

.include "disc.s"

disc_blocks_free:   .res 2
disc_found:         .res 1              ; not 0 if the listing named a file
disc_wants_names:   .res 1              ; bit 7: the listing's names go into the stream

.proc disc_read
    ldx #REQUEST_FILE
    lda #DRIVE_READING
    jsr drive_open
    bcs @done
    jsr disc_empty_buffer
    jsr drive_get               ; the load address
    jsr drive_get
@byte:
    jsr drive_get
    bcs @read
    tax
    jsr stream_left
    beq @too_long
    txa
    jsr stream_write
    jmp @byte
@too_long:
    jsr drive_close
    ldx #PROBLEM_TOO_LONG
    jmp problem_show
@read:
    jsr stream_cut
    jmp drive_finish
@done:
    rts
.endproc

.proc disc_list
    jsr disc_empty_buffer
    ldx #REQUEST_LIST
    sec
    jmp disc_read_directory
.endproc

; Also sets disc_blocks_free.
.proc disc_exists
    ldx #REQUEST_FIND
    clc
    jsr disc_read_directory
    lda disc_found
    rts
.endproc

; The new file is written under a spare name, and takes the old one's only when it is complete.
; If the drive fails between the two, the list of patterns shows it as (NEW).
.proc disc_write
    ldx #REQUEST_SCRATCH_NEW
    jsr drive_command
    bcs @done
    jsr disc_exists
    bcs @done
    jsr disc_has_room
    ldx #PROBLEM_DISC_FULL
    bcc @refuse

    ldx #REQUEST_NEW
    lda #DRIVE_SAVING
    jsr drive_prepare
    set_word pointer, FILE_BUFFER
    lda #pointer
    ldx stream
    ldy stream+1
    jsr SAVE
    php
    ldx #REQUEST_STATUS
    jsr drive_command
    pla                         ; SAVE's flags
    bcs @tidy
    lsr a
    bcc @saved
    jsr problem_begin
    print "The save was stopped"
@tidy:
    ldx #REQUEST_SCRATCH_NEW
    jsr drive_send
    sec
@done:
    rts
@refuse:
    jmp problem_show

@saved:
    lda disc_found
    beq @rename
    ldx #REQUEST_SCRATCH_OLD
    jsr drive_command
    bcs @done
@rename:
    ldx #REQUEST_RENAME
    jsr drive_command
    bcc @done
    lda drive_error
    cmp #DRIVE_FILE_EXISTS      ; the old file is locked, so the scratch passed it by
    beq @tidy
    sec
    rts
.endproc

; Returns carry set if disc_blocks_free will hold the pattern. It is asked first because a drive
; that runs out of room leaves a broken file behind.
.proc disc_has_room
    clc
    lda saved_length
    adc #2 - 1                  ; with the load address, the index of the last byte
    tax
    lda saved_length+1
    adc #0
    tay
    lda #0
    sta scratch
@block:
    inc scratch
    txa
    sec
    sbc #DRIVE_BLOCK_SIZE
    tax
    bcs @block
    dey
    bpl @block
    lda disc_blocks_free
    cmp scratch
    lda disc_blocks_free+1
    sbc #0
    rts
.endproc

; Puts `stream` at the start of FILE_BUFFER, and stream_end at its end.
.proc disc_empty_buffer
    lda #<FILE_BUFFER_SIZE
    ldx #>FILE_BUFFER_SIZE
    jsr stream_seek
    jsr stream_cut
    jmp stream_rewind
.endproc

; Reads the listing that request X asks for, adding its names to the stream if carry is set.
; It comes as a BASIC program: a line with the disc's name, a line for each file with its name in
; quotes, and a line whose number is the count of free blocks.
.proc disc_read_directory
    ror disc_wants_names
    lda #DRIVE_DIRECTORY
    sta disc_found
    jsr drive_open
    bcs @done
    jsr drive_get               ; the load address
    jsr drive_get
    jsr begin_line
@heading:
    jsr drive_get
    tax
    bne @heading
@line:
    jsr begin_line
    bcs @listed
@character:
    jsr drive_get
    tax
    beq @line
    cmp #'"'
    bne @character
    sta disc_found
    bit disc_wants_names
    bpl @character
    jsr disc_keep_name
    jmp @heading                ; the rest of the line is of as little interest
@listed:
    jmp drive_finish
@done:
    rts

; Returns carry set if there are no more lines.
begin_line:
    jsr drive_get               ; the link
    jsr drive_get
    jsr drive_get
    bcs @no_line
    sta disc_blocks_free
    jsr drive_get
    sta disc_blocks_free+1
@no_line:
    rts
.endproc

; Reads a name as far as its closing quote, and adds what follows "P." to the stream if it fits.
.proc disc_keep_name
    jsr stream_left
    beq @done
    jsr drive_get
    jsr drive_get
    ldx #NAME_SIZE
@character:
    jsr drive_get
    cmp #'"'
    beq @pad
    jsr stream_write
    dex
    cpx #NAME_SIZE - DISC_NAME_LENGTH
    bne @character
@pad:
    lda #NAME_END
    jsr stream_write
    dex
    bne @pad
@done:
    rts
.endproc
.assert FILE_BUFFER_SIZE .mod NAME_SIZE = 0, error, "names must fill FILE_BUFFER exactly"
