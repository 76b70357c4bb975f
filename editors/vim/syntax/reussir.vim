" Reussir, with the Transform dialect inside `transform [{ ... }]`.
if exists('b:current_syntax')
  finish
endif

" Reussir reserves few words, so the others count only where they start their construct. Where two
" patterns match at one place, the later one wins.
syntax match reussirType /\<\u\w*/
syntax match reussirConstant /\<\u[A-Z0-9_]\+\>/
syntax match reussirModule /\<\l\w*\ze::/
syntax match reussirCall /\<[a-z_]\w*\ze(/
syntax match reussirMacro /\<\h\w*!\ze\s*(/
syntax keyword reussirKeyword as enum extern impl import let mod pub regional struct trait trampoline
syntax keyword reussirKeyword fn nextgroup=reussirFunction skipwhite
syntax match reussirFunction /\k\+/ contained
syntax match reussirKeyword /\<\%(const\|type\)\ze\s\+\k/
syntax keyword reussirConditional if else match
syntax match reussirRepeat /\<while\ze\s*\[/
syntax match reussirRepeat /\<for\ze\%(\s*\[[^]]*=\|\s*\[\s*$\|\s*(\s*\k\+\s\+in\>\|\s\+\k\)/
syntax match reussirRepeat /\%((\s*\k\+\s\+\)\@80<=in\>/
syntax keyword reussirBoolean true false
syntax keyword reussirType i8 i16 i32 i64 u8 u16 u32 u64 f16 bfloat16 f32 f64 bool char str unit
syntax match reussirModifier /\%(\<\%(struct\|enum\)\s*\|:\s*\|->\s*\)\@40<=\[\%(value\|shared\|regional\|flex\|rigid\|field\)\]/

syntax match reussirNumber /\<\d[0-9_]*\%(\.\d[0-9_]*\)\=\%([eE][-+]\=\d[0-9_]*\)\=/
syntax match reussirNumber /\<0\%([xX][0-9a-fA-F_]\+\|[oO][0-7_]\+\|[bB][01_]\+\)/
syntax match reussirEscape /\\\%(u{\x\+}\|x\x\x\|.\)/ contained
syntax match reussirPlaceholder /{{\|{\k*\%(:[^{}"]*\)\=}/ contained
syntax match reussirCharacter /'\%([^'\\]\|\\\%(u{\x\+}\|x\x\x\|.\)\)'/ contains=reussirEscape
syntax region reussirString start=/"/ skip=/\\./ end=/"/ contains=reussirEscape,reussirPlaceholder
syntax region reussirAttribute start=/#\[/ end=/\]/ contains=reussirString
syntax match reussirComment "//.*" contains=@Spell
syntax region reussirComment start="/\*" end="\*/" contains=@Spell

" ---- Schedules. Braces nest, since an op such as `ops{["scf.for"]}` has its own. ----

syntax region reussirSchedule matchgroup=reussirKeyword start=/\<transform\_s*\[{/ end=/}\]/
      \ contains=@reussirInSchedule
syntax region reussirBraces start=/{/ end=/}/ contained contains=@reussirInSchedule
syntax match reussirScheduleOp /\<transform\.[A-Za-z0-9_.]\+/ contained
syntax match reussirHandle /%[A-Za-z0-9_$.-]\+\%(#\d\+\)\=/ contained
syntax match reussirHandleType /![A-Za-z0-9_.]\+/ contained
syntax match reussirScheduleName /[@^#][A-Za-z_][A-Za-z0-9_$.]*/ contained
syntax keyword reussirScheduleWord contained at attributes before distance factor failures from in
      \ into ops options order parts reassociate sizes to width
syntax cluster reussirInSchedule contains=reussirBraces,reussirScheduleOp,reussirHandle,
      \reussirHandleType,reussirScheduleName,reussirScheduleWord,reussirBoolean,reussirNumber,
      \reussirString,reussirComment

syntax sync fromstart

highlight default link reussirAttribute PreProc
highlight default link reussirBoolean Boolean
highlight default link reussirCall Function
highlight default link reussirCharacter Character
highlight default link reussirComment Comment
highlight default link reussirConditional Conditional
highlight default link reussirConstant Constant
highlight default link reussirEscape SpecialChar
highlight default link reussirFunction Function
highlight default link reussirHandle Identifier
highlight default link reussirHandleType Type
highlight default link reussirKeyword Keyword
highlight default link reussirMacro Macro
highlight default link reussirModifier StorageClass
highlight default link reussirModule Include
highlight default link reussirNumber Number
highlight default link reussirPlaceholder Special
highlight default link reussirRepeat Repeat
highlight default link reussirScheduleName Label
highlight default link reussirScheduleOp Statement
highlight default link reussirScheduleWord Keyword
highlight default link reussirString String
highlight default link reussirType Type

let b:current_syntax = 'reussir'
