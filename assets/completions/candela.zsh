#compdef candela
# Completes `candela` in zsh.
_candela() {
  local -a found suffix
  found=(${(f)"$(print -rl -- "${(@)words[2,CURRENT-1]}" "$PREFIX" | candela completions --candidates 2>/dev/null)"})
  (( $#found )) || { _files; return }
  found=("${(@)found/$'\t'/:}")
  [[ ${found[1]%%:*} == *= ]] && suffix=(-S '')
  _describe candela found "${suffix[@]}"
}
if [[ $funcstack[1] == _candela ]]; then _candela "$@"; else compdef _candela candela; fi
