; The C64's side of ui/files.s, which says what each routine does. Routines spoil A, X, Y and the
; scratch zero page.
;
; It keeps to what works on both Commodore's ROMs and open-roms. Files are read a byte at a time,
; since LOAD would let a long one run past the buffer. They are read with TALK and ACPTR, since
; CHKIN on open-roms cannot reach channel 0, where directories are. Commands go as the name in an
; OPEN, and data by SAVE, since CHROUT there writes only zeros to a disc.

DRIVE_FIRST         = 8
DRIVE_FILE          = 2                 ; our only logical file
DRIVE_DIRECTORY     = 0                 ; channels
DRIVE_SAVING        = 1
DRIVE_READING       = 2
DRIVE_COMMANDS      = 15
DRIVE_BLOCK_SIZE    = 254
DRIVE_LINE_SIZE     = 40

DRIVE_AT_END        = $40               ; bits of the KERNAL's status
DRIVE_ABSENT        = $80

DRIVE_FIRST_ERROR   = $20               ; the drive's own status, as two decimal digits
DRIVE_FILE_EXISTS   = $63

; What to ask the drive for. DRIVE_NAME stands for file_name.
DRIVE_NAME          = 1

drive_requests:
REQUEST_FILE        = * - drive_requests
    .byte "0:", DRIVE_NAME, 0
REQUEST_FIND        = * - drive_requests
    .byte "$0:", DRIVE_NAME, 0
REQUEST_LIST        = * - drive_requests
    .byte "$0:P.*", 0
REQUEST_NEW         = * - drive_requests
    .byte "0:P.(NEW)", 0
REQUEST_SCRATCH_NEW = * - drive_requests
    .byte "S0:P.(NEW)", 0
REQUEST_SCRATCH_OLD = * - drive_requests
    .byte "S0:", DRIVE_NAME, 0
REQUEST_RENAME      = * - drive_requests
    .byte "R0:", DRIVE_NAME, "=P.(NEW)"
REQUEST_STATUS      = * - drive_requests
    .byte 0

drive_line:         .res DRIVE_LINE_SIZE ; a request, and then the drive's status
drive_channel:      .res 1
drive_ended:        .res 1              ; not 0 once the channel has no more to give
drive_error:        .res 1
drive_blocks_free:  .res 2
drive_found:        .res 1              ; not 0 if the listing named a file
drive_keep_names:   .res 1              ; bit 7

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

; Also sets drive_blocks_free.
.proc disc_exists
    ldx #REQUEST_FIND
    clc
    jsr disc_read_directory
    lda drive_found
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
    lda drive_found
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

; Returns carry set if drive_blocks_free will hold the pattern. It is asked first because a drive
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
    lda drive_blocks_free
    cmp scratch
    lda drive_blocks_free+1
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
    ror drive_keep_names
    lda #DRIVE_DIRECTORY
    sta drive_found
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
    sta drive_found
    bit drive_keep_names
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
    sta drive_blocks_free
    jsr drive_get
    sta drive_blocks_free+1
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

.include "disc.s"
