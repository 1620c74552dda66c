; The Commodore 64's platform layer. bbc/platform.s offers the same routines.

.include "keyboard.s"
.if VARIABLE_WORLD
    .include "joystick.s"
.endif
.include "text.s"
.include "sound.s"
.include "video.s"
.include "../ui/font.s"
.include "status.s"
.include "magnify.s"
.include "leave.s"
