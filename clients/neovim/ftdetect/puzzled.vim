autocmd BufRead,BufNewFile *.sudoku,*.sdk,*.sdm,*.puzzles setfiletype puzzled
