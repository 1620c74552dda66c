; Stepping STUDIO's world, on whichever engine suits the rule and the method.

var on_rule_engine, 1           ; not 0 when the any-rule engine is the one in use

; Starts whichever engine the rule and the method call for. Spoils A, X, Y.
.proc engine_restart
    lda #0                      ; the world may have shrunk
    sta witness
    sta witness+1
    sta witness_y
    lda dead_edges
    eor #1
    sta world_wraps
    lda #1
    sta world_edited
    lda rule_birth
    eor #LIFE_BIRTH
    ora rule_birth+1
    ora rule_survival+1
    ora any_rule_method
    sta on_rule_engine
    lda rule_survival
    eor #LIFE_SURVIVAL
    ora on_rule_engine
    sta on_rule_engine
    bne @any_rule
    jmp engine_init
@any_rule:
    jmp rule_init
.endproc

; Computes the next generation. Spoils A, X, Y.
.proc step_world
    jsr remember_generation
    jsr count_generation
    ldx world_edited
    lda #0
    sta world_edited
    sta population_known
    lda on_rule_engine
    bne @any_rule
    txa
    beq @tuned_step
    jsr engine_wake
@tuned_step:
    jmp engine_step
@any_rule:
    txa
    beq @rule_step
    jsr rule_wake
@rule_step:
    jmp rule_step
.endproc

.proc single_step
    jsr timing_begin
    jsr step_world
    jsr video_paced
    jmp finish_generation
.endproc
