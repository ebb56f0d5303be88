if exists('b:current_syntax')
  finish
endif

syntax match bitfighterNumber /[ \t=]\@1<=[-+]\=\%(\d\+\%(\.\d*\)\=\|\.\d\+\)\%([eE][-+]\=\d\+\)\=\S\@!/
syntax match bitfighterString /\s\@1<="[^"]*"\=/
syntax match bitfighterKey /\s\@1<=\a\+\ze=/
syntax match bitfighterDirective /^\s*\a\w*/ nextgroup=bitfighterId
syntax match bitfighterId /!\S*/ contained
syntax match bitfighterGameType /^\s*\w*GameType\S\@!/
" A comment's first token is exactly `#`: the game parses any other `#` as data.
syntax match bitfighterComment /^\s*#\%(\s.*\)\=$/ contains=@Spell

highlight default link bitfighterNumber Number
highlight default link bitfighterString String
highlight default link bitfighterKey Identifier
highlight default link bitfighterDirective Keyword
highlight default link bitfighterId Label
highlight default link bitfighterGameType Special
highlight default link bitfighterComment Comment

let b:current_syntax = 'bitfighter'
