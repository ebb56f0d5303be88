" Throws if writing the current buffer would replace a character that Latin-1 lacks. Neovim reports a conversion error
" only after it has overwritten the file. This is Vimscript because an error in a Lua callback does not cancel a write.
function! maplint#check_encoding() abort
  let l:encoding = matchstr(v:cmdarg, '++enc=\zs\S\+') ?? &fileencoding
  if l:encoding !=# 'latin1'
    return
  endif
  let l:matches = matchbufline('%', '[^\x01-\xff]', 1, '$')
  if !empty(l:matches)
    throw printf('maplint: not written: Latin-1 has no `%s` (line %d). Remove it, or :set fileencoding=utf-8',
          \ l:matches[0].text, l:matches[0].lnum)
  endif
endfunction
