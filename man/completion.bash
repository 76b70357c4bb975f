# Completion for rrc and rrc-opt. The flags come from --help, so they are always the program's own.

_rrc_values() {
  case $1 in
  -t | --emit)
    echo mlir mlir-kernel mlir-scheduled mlir-llvm c llvm-ir asm obj staticlib dynlib executable \
      header signatures
    ;;
  -x | --from) echo rr mlir llvm-ir ;;
  -O | --opt) echo default none aggressive size ;;
  --schedule-checks) echo on strict off ;;
  --relocation-mode) echo default pic static dynamic-no-pic ;;
  --nullary-variant-encoding) echo arch-dependent arch-independent boxed ;;
  --allocator) echo default system ;;
  --color) echo auto always never ;;
  esac
}

# Bash passes the command, the word to complete and the word before it. With no reply, it offers files.
_rrc() {
  local word=$2 flag=$3 words
  [[ $flag == = ]] && flag=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word == = ]] && word=
  words=$(_rrc_values "$flag")
  if [[ $word == -* ]]; then
    words=$("$1" --help 2>/dev/null | sed -nE 's/^ +(-., )?(--[a-z][a-z0-9-]+).*/\2/p')
  elif [[ $COMP_CWORD == 1 && ${1##*/} == rrc ]]; then
    words="run check tune explain"
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  if [[ $COMP_CWORD == 1 && $word != -* && ${#COMPREPLY[@]} != 0 ]]; then
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
  fi
}

complete -o default -o filenames -F _rrc rrc rrc-opt
