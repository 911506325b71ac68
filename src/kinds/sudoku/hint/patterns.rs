//! What the houses of a grid of any size show: singles, and digits that are locked in.

use crate::kinds::sudoku::Digits;
use crate::kinds::sudoku::general::{General, House};
use crate::kinds::sudoku::techniques::{Technique, first_combination};

/// Some digits in each of some cells.
pub type Marks = Vec<(usize, Digits)>;

pub struct Pattern {
    pub technique: Technique,
    pub cells: Vec<usize>,
    /// It holds only while none of these come back.
    pub premise: Marks,
    /// Its reason, to start a sentence.
    pub why: String,
}

pub struct Position<'a> {
    pub puzzle: &'a General,
    pub houses: Vec<House>,
    pub candidates: Vec<Digits>,
}

pub fn each_with(cells: &[usize], digits: Digits) -> Marks {
    cells.iter().map(|&cell| (cell, digits)).collect()
}

impl Position<'_> {
    pub fn open(&self, cells: impl IntoIterator<Item = usize>) -> Vec<usize> {
        cells.into_iter().filter(|&cell| self.puzzle.givens[cell] == 0).collect()
    }

    fn places(&self, house: &House, digits: Digits) -> Vec<usize> {
        self.open(house.cells.iter().copied().filter(|&cell| self.candidates[cell].meets(digits)))
    }

    /// Those of these marks that are still there, if any are.
    fn present(&self, cells: impl IntoIterator<Item = usize>, digits: Digits) -> Option<Marks> {
        let marks = self.open(cells).into_iter().map(|cell| (cell, self.candidates[cell] & digits));
        Some(marks.filter(|(_, digits)| !digits.is_empty()).collect::<Marks>())
            .filter(|it| !it.is_empty())
    }

    /// A pattern whose one cell must hold the digit.
    pub fn single(&self) -> Option<(Pattern, u8)> {
        let (layout, symbols) = (&self.puzzle.layout, &self.puzzle.symbols);
        let naked = self.open(layout.cells()).into_iter().find_map(|cell| {
            let digit = self.candidates[cell].single()?;
            let why = format!(
                "{} is the only digit that {} can still hold",
                symbols.of(digit),
                layout.square(cell)
            );
            let premise = vec![(cell, layout.digits())];
            Some((
                Pattern { technique: Technique::NakedSingle, cells: vec![cell], premise, why },
                digit,
            ))
        });
        let hidden_in = |house: &House| {
            layout.digits().iter().find_map(|digit| {
                let [cell] = self.places(house, Digits::only(digit))[..] else { return None };
                let (square, symbol) = (layout.square(cell), symbols.of(digit));
                let why =
                    format!("In {house}, {square} is the only cell that can still hold {symbol}");
                let premise = each_with(&house.cells, Digits::only(digit));
                Some((
                    Pattern { technique: Technique::HiddenSingle, cells: vec![cell], premise, why },
                    digit,
                ))
            })
        };
        // Boxes first: that is where people see them.
        naked.or_else(|| self.houses.iter().rev().find_map(hidden_in))
    }

    /// The easiest pattern that rules out some marks, and those marks.
    pub fn elimination(&self) -> Option<(Pattern, Marks)> {
        let in_a_house = |find: &dyn Fn(&House) -> _| self.houses.iter().rev().find_map(find);
        in_a_house(&|house| self.confined(house))
            .or_else(|| in_a_house(&|house| self.naked::<2>(house, Technique::NakedPair)))
            .or_else(|| in_a_house(&|house| self.hidden::<2>(house, Technique::HiddenPair)))
            .or_else(|| in_a_house(&|house| self.naked::<3>(house, Technique::NakedTriple)))
            .or_else(|| in_a_house(&|house| self.hidden::<3>(house, Technique::HiddenTriple)))
    }

    fn confined(&self, base: &House) -> Option<(Pattern, Marks)> {
        self.puzzle.layout.digits().iter().map(Digits::only).find_map(|digit| {
            let cells = self.places(base, digit);
            let holds_them = |cover: &&House| cells.iter().all(|cell| cover.cells.contains(cell));
            self.houses.iter().filter(|cover| !cells.is_empty() && holds_them(cover)).find_map(
                |cover| {
                    let doomed = self.present(
                        cover.cells.iter().copied().filter(|it| !cells.contains(it)),
                        digit,
                    )?;
                    let is_line = matches!(base.sort, "row" | "column");
                    let technique = if is_line { Technique::Claiming } else { Technique::Pointing };
                    let (symbol, names) =
                        (self.puzzle.symbols.of(digit.least()), self.puzzle.name_cells(&cells));
                    let why =
                        format!("In {base}, {symbol} can go only in {names}, all within {cover}");
                    let premise = each_with(&base.cells, digit);
                    Some((Pattern { technique, cells: cells.clone(), premise, why }, doomed))
                },
            )
        })
    }

    fn naked<const N: usize>(
        &self,
        house: &House,
        technique: Technique,
    ) -> Option<(Pattern, Marks)> {
        let small =
            self.open(house.cells.iter().copied().filter(|&it| self.candidates[it].len() <= N));
        first_combination(&small, |cells: [_; N]| {
            let digits = cells.iter().fold(Digits::NONE, |all, &cell| all | self.candidates[cell]);
            let others = house.cells.iter().copied().filter(|cell| !cells.contains(cell));
            let doomed = (digits.len() == N).then(|| self.present(others, digits))??;
            let (names, symbols) =
                (self.puzzle.name_cells(&cells), self.puzzle.symbols.list(digits, "and"));
            let why = format!("In {house}, {names} can hold only {symbols}");
            let premise = each_with(&cells, self.puzzle.layout.digits());
            Some((Pattern { technique, cells: cells.to_vec(), premise, why }, doomed))
        })
    }

    fn hidden<const N: usize>(
        &self,
        house: &House,
        technique: Technique,
    ) -> Option<(Pattern, Marks)> {
        let all = self.puzzle.layout.digits();
        let is_rare =
            |&digit: &u8| (1..=N).contains(&self.places(house, Digits::only(digit)).len());
        first_combination(&Vec::from_iter(all.iter().filter(is_rare)), |chosen: [_; N]| {
            let digits = chosen.into_iter().collect();
            let cells = self.places(house, digits);
            let doomed =
                (cells.len() == N).then(|| self.present(cells.clone(), all - digits))??;
            let (names, symbols) =
                (self.puzzle.name_cells(&cells), self.puzzle.symbols.list(digits, "and"));
            let why = format!("In {house}, {symbols} can go only in {names}");
            Some((
                Pattern { technique, cells, premise: each_with(&house.cells, digits), why },
                doomed,
            ))
        })
    }
}
