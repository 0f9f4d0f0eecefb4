# Candela points ZDOTDIR here. With the user's value back, zsh goes on to their other start-up files.
if [[ -n ${CANDELA_ZDOTDIR+set} ]]; then
  ZDOTDIR=$CANDELA_ZDOTDIR
  builtin unset CANDELA_ZDOTDIR
else
  builtin unset ZDOTDIR
fi

# First, so that the user's aliases and options cannot change how it is read.
[[ -o interactive ]] && builtin source -- "${${(%):-%x}:h:h}/candela.zsh"
if [[ -r ${ZDOTDIR-$HOME}/.zshenv ]]; then builtin source -- "${ZDOTDIR-$HOME}/.zshenv"; fi
