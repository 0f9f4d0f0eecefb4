# Completes `candela` in fish.
function __candela_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l found (printf '%s\n' $words[2..] "$current" | candela completions --candidates 2>/dev/null)
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path "$current"
    end
end
complete -c candela -f -a '(__candela_complete)'
