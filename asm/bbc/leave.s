; Leaving a program on the BBC Micro, for another or for BASIC.

; Leaves for the menu if that started us, and otherwise for BASIC.
.proc leave
    .if ::WORLD_PLANES
        jsr sound_silence
    .endif
    lda from_menu
    beq @menu
    jsr video_mode_7
    jmp basic
@menu:
    jsr text_page
    print "Loading the menu..."
    set_word pointer, menu_command
.endproc                        ; falls through

; Obeys the *RUN command at pointer. At an empty drive, the filing system waits for a disc.
.proc launch
    set_word BRKV, launch_failed
    ldx pointer
    ldy pointer+1
    jmp OSCLI
.endproc

menu_command:
    .byte "RUN B.MENU", 13
