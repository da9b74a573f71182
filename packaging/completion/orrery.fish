# Completes Orrery's subcommands, flags and choices, which the program lists itself, beside file names.
complete -c orrery -a '(orrery --complete (commandline -opc)[2..] (commandline -ct | string collect -a) 2>/dev/null)'
