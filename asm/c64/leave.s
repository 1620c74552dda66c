; Leaving a program on the Commodore 64, for the menu or for BASIC.

; Leaves for the menu if that started us, and otherwise for BASIC.
.proc leave
    jsr text_page
    lda from_menu
    beq @menu
@held:
    jsr key_is_held             ; BASIC says BREAK if RUN/STOP is still down
    bcs @held
    jsr restore_machine
    ldx basic_stack
    txs
    jmp CINT
@menu:
    print "Loading the menu..."
    set_word pointer, menu_name
    jmp launch
.endproc

menu_name:
    .byte "MENU", 0
