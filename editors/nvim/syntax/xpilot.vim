if exists('b:current_syntax')
  finish
endif

syntax match xpilotComment /#.*/ contains=@Spell

syntax match xpilotOption /^\s*\a[^:#]*:/ nextgroup=@xpilotValue skipwhite
syntax match xpilotMacro /^\s*\%(define\|expand\)\s*:/
syntax cluster xpilotValue contains=xpilotString,xpilotNumber,xpilotBoolean,xpilotOverride,xpilotMultiline
" The first character belongs to the value even if it is `#`.
syntax match xpilotString /\S[^#]*/ contained
syntax match xpilotNumber /[-+]\=\.\=\d[-+[:xdigit:].,xX \t]*\ze\%(#\|$\)/ contained
syntax match xpilotBoolean /\c\%(yes\|no\|on\|off\|true\|false\)\ze\s*\%(#\|$\)/ contained
syntax match xpilotOverride /\\override:/ contained nextgroup=@xpilotValue skipwhite
syntax region xpilotMultiline matchgroup=xpilotMarker contained
      \ start=/\\multiline:\s*\z([^#]\{-}\)\s*\%(#.*\)\=$/ end=/^\z1$/

syntax region xpilotGrid matchgroup=xpilotMarker contains=@xpilotBlock
      \ start=/^\s*[Mm][Aa][Pp]\s*[Dd][Aa][Tt][Aa]\s*:\s*\%(\\override:\s*\)\=\\multiline:\s*\z([^#]\{-}\)\s*\%(#.*\)\=$/
      \ end=/^\z1$/
syntax cluster xpilotBlock
      \ contains=xpilotWall,xpilotDecoration,xpilotBase,xpilotCannon,xpilotGoal,xpilotSupply,xpilotForce
syntax match xpilotWall /[xsawq]\+/ contained
syntax match xpilotDecoration /[bhgytz]\+/ contained
syntax match xpilotBase /[_0-9$]\+/ contained
syntax match xpilotCannon /[rcdf]\+/ contained
syntax match xpilotGoal /[*^!A-Z]\+/ contained
syntax match xpilotSupply /[#%&]\+/ contained
syntax match xpilotForce /[-+<>imjk@()]\+/ contained

" Only the preceding lines determine whether a line is a grid row.
syntax sync fromstart

highlight default link xpilotComment Comment
highlight default link xpilotOption Identifier
highlight default link xpilotMacro Keyword
highlight default link xpilotOverride Keyword
highlight default link xpilotMarker Keyword
highlight default link xpilotString String
highlight default link xpilotMultiline String
highlight default link xpilotNumber Number
highlight default link xpilotBoolean Boolean

" The default color scheme gives most syntax groups the same color, but these differ in every scheme.
highlight default link xpilotWall Identifier
highlight default link xpilotDecoration Comment
highlight default link xpilotBase DiagnosticWarn
highlight default link xpilotCannon DiagnosticError
highlight default link xpilotGoal DiagnosticOk
highlight default link xpilotSupply Statement
highlight default link xpilotForce Special

" Semantic tokens would override those colors, so they link to a group without attributes.
for s:type in ['keyword', 'property', 'string', 'function', 'type', 'number']
  execute 'highlight default link @lsp.type.' .. s:type .. '.xpilot xpilotSemantic'
endfor

let b:current_syntax = 'xpilot'
