autocmd BufNewFile,BufRead *.rr setfiletype reussir
