#compdef lightsout
compadd -- ${(f)"$(lightsout --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"} || _files
