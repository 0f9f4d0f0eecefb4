# Candela's integration for bash: marks prompts and commands (OSC 133) and reports the directory (OSC 7).

# Candela has bash read this file in place of its start-up files, so read those first. This cannot be a
# function: their `declare` would make local variables.
if [[ -n ${CANDELA_BASH_STARTUP-} ]]; then
  __candela_startup=$CANDELA_BASH_STARTUP __candela_file=${CANDELA_BASH_RCFILE-~/.bashrc}
  if [[ $__candela_startup == posix* ]]; then
    builtin set +o posix
    builtin shopt -u inherit_errexit 2>/dev/null
    if [[ -n ${CANDELA_BASH_ENV+set} ]]; then ENV=$CANDELA_BASH_ENV; else builtin unset ENV; fi
    [[ $__candela_startup == *history* ]] && builtin export -n HISTFILE
  fi
  builtin unset CANDELA_BASH_STARTUP CANDELA_BASH_RCFILE CANDELA_BASH_ENV
  if [[ $__candela_startup == *profile ]]; then
    [[ -r /etc/profile ]] && builtin source /etc/profile
    for __candela_file in ~/.bash_profile ~/.bash_login ~/.profile; do
      [[ -r $__candela_file ]] && break
    done
  fi
  [[ $__candela_startup != *none && -r $__candela_file ]] && builtin source "$__candela_file"
  builtin unset __candela_startup __candela_file
fi

[[ $- == *i* && -z ${__candela_version-} ]] || builtin return 0

__candela_version=$((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1]))
__candela_a='\[\e]133;A;redraw=last\a\]' __candela_b='\[\e]133;B\a\]' __candela_more='\[\e]133;P;k=s\a\]'
# PS0 is printed as it is, without readline's brackets.
__candela_typed='\e]133;P;k=s\a' __candela_c='\e]133;C\a'
__candela_report='$(__candela_started history_url "$(HISTTIMEFORMAT= builtin history 1)")'
__candela_last_hook='__candela_prompt "${__candela_recheck:+$(builtin trap -p DEBUG)}"'
# This prints nothing, and puts the last hook back if a command has replaced the whole array.
((__candela_version >= 501)) &&
  __candela_report+='${__candela_last_hook#"${PROMPT_COMMAND[999]:=$__candela_last_hook}"}'
__candela_ps1= __candela_recheck= __candela_waiting= __candela_history=

# Leaves its argument in `encoded`, safe to put in a sequence.
__candela_encode() {
  builtin local rest code
  encoded=${1//\%/%25}
  encoded=${encoded//;/%3B}
  while [[ $encoded == *[$'\001'-$'\037']* ]]; do
    rest=${encoded%%[$'\001'-$'\037']*}
    rest=${encoded:${#rest}:1}
    [[ $rest == [[:cntrl:]] ]] || break
    builtin printf -v code '%%%02X' "'$rest"
    encoded=${encoded//"$rest"/$code}
  done
}

# Bash keeps a command's text only in history, and not always there. Candela checks it against the screen.
__candela_started() {
  builtin local encoded= pattern='^ *[0-9]+[* ] (.*)$'
  [[ ${#2} -lt 65536 && $2 =~ $pattern ]] && __candela_encode "${BASH_REMATCH[1]}"
  builtin printf '\e]133;C;%s=%s\a' "$1" "$encoded"
}

# Before 4.4 there is no PS0, and the DEBUG trap calls this.
__candela_before_command() {
  builtin local status=$?
  [[ $__candela_waiting == input ]] && __candela_waiting=status && builtin printf '\e]133;C\a' >/dev/tty
  builtin return $status
}

# Keeps the user's DEBUG trap from seeing these hooks, which it would take for commands.
__candela_guard_trap() {
  [[ $1 == *__candela_* ]] && builtin return
  builtin eval "builtin set -- $1"
  builtin local action="${3-}"
  ((__candela_version < 404)) && action='__candela_before_command "$_" && : "$_"'$'\n'$action
  [[ -n $action ]] || builtin return 0
  builtin trap -- 'case $BASH_COMMAND in __candela_*) ;; *) '"$action"$'\n;; esac' DEBUG
  # bash-preexec sets its trap at the first prompt, and has just spent its turn on this hook.
  if builtin declare -F __bp_interactive_mode >/dev/null; then __bp_interactive_mode; fi
}

# Puts `$@` before the user's prompt hooks, and ours after them.
__candela_arrange_hooks() {
  builtin local hook seen hooks
  if ((__candela_version >= 501)); then
    hooks=("$@")
    for hook in "${PROMPT_COMMAND[@]}"; do
      hook=${hook//"$__candela_last_hook"/:}
      for seen in '' : __candela_finished "${hooks[@]}"; do [[ $hook == "$seen" ]] && continue 2; done
      hooks+=("$hook")
    done
    PROMPT_COMMAND=("${hooks[@]}" [999]="$__candela_last_hook")
  else
    hook=${PROMPT_COMMAND-}
    hook=${hook#__candela_finished$'\n'}
    PROMPT_COMMAND=${1:+$1$'\n'}${hook//$'\n'"$__candela_last_hook"/}$'\n'$__candela_last_hook
  fi
  builtin export -n PROMPT_COMMAND
}

__candela_unmark() {
  PS0=${PS0-} PS1=${PS1-} PS2=${PS2-}
  PS0=${PS0//"$__candela_typed"/} PS1=${PS1//"$__candela_a"/} PS2=${PS2//"$__candela_more"/}
  PS0=${PS0//"$__candela_report"/} PS1=${PS1//"$__candela_b"/} PS2=${PS2//"$__candela_b"/}
  PS0=${PS0//"$__candela_c"/}
}

# The first prompt hook. The user's hooks then find their variables as they left them.
__candela_finished() {
  builtin local status=$? entry
  if [[ -n $__candela_waiting ]]; then
    # A line with a syntax error never starts. An empty line keeps the status, but adds nothing to history.
    if ((status == 2)); then
      entry=$(HISTTIMEFORMAT= builtin history 1)
      [[ $entry == "$__candela_history" ]] || __candela_started cmdline_url "$entry"
      __candela_history=$entry
    fi
    builtin printf '\e]133;D;%s\a' $status
    __candela_waiting=
  fi
  # A command that changes the prompt may have read the start-up file again, trap and all.
  [[ ${PS1-} == "$__candela_ps1" ]] || __candela_recheck=yes
  __candela_unmark
  __candela_arrange_hooks
  # Under `set -e`, a failure here would end the shell.
  [[ $- == *e* ]] || builtin return $status
}

# The last prompt hook.
__candela_prompt() {
  builtin local status=$? encoded start=$__candela_c
  [[ -n $__candela_waiting ]] && builtin printf '\e]133;D;%s\a' $status
  [[ -n $__candela_recheck ]] && __candela_guard_trap "$1"
  __candela_encode "${PWD-}"
  builtin printf '\e]7;file://%s%s\a' "${HOSTNAME-}" "$encoded"
  builtin shopt -q promptvars && start=$__candela_report
  __candela_unmark
  PS0=$__candela_typed$PS0$start PS1=$__candela_a$PS1$__candela_b PS2=$__candela_more$PS2$__candela_b
  builtin export -n PS0 PS1 PS2
  __candela_arrange_hooks __candela_finished
  __candela_ps1=$PS1 __candela_recheck=$__candela_waiting __candela_waiting=input
  # Under `set -a`, an assignment exports.
  builtin export -n "${!__candela_@}"
}

__candela_arrange_hooks __candela_finished
__candela_guard_trap "$(builtin trap -p DEBUG)"
if [[ $- == *a* ]]; then builtin export -fn $(builtin compgen -A function __candela_); fi
