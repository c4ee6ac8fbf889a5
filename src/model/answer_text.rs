//! Answers in a judge's output format.

use super::{Answer, Item, Problem, Wall, Wording};
use crate::format::push_number;

impl Problem {
    /// Appends the judge's exact bytes for the answer to case `number` (from 1) of an input.
    #[inline]
    pub fn write_answer(&self, number: u64, answer: &Answer, out: &mut Vec<u8>) {
        let Wording::Lines(items) = self.wording else { return write_sentence(number, answer, out) };
        for item in items {
            match (item, answer.merge) {
                (Item::Count, _) => push_number(out, answer.count.into()),
                (Item::Largest, _) => push_number(out, answer.largest.into()),
                (Item::Merged, Some(merge)) => push_number(out, merge.area.into()),
                (Item::Wall | Item::AnyWall, Some(merge)) => {
                    push_number(out, merge.wall.row.into());
                    out.push(b' ');
                    push_number(out, merge.wall.column.into());
                    out.extend([b' ', merge.wall.side.letter() as u8]);
                }
                (_, None) => continue,
            }
            out.push(b'\n');
        }
    }

    /// Consumes the tokens of one answer. Returns `answer` with the items that a solver may choose replaced by them.
    pub(crate) fn read_free_items<'a>(
        &self,
        mut answer: Answer,
        tokens: &mut impl Iterator<Item = &'a [u8]>,
    ) -> Answer {
        let Wording::Lines(items) = self.wording else { return answer };
        for item in items {
            match (item, &mut answer.merge) {
                (Item::AnyWall, Some(merge)) => {
                    let wall = Wall::from_tokens([(); 3].map(|()| tokens.next().unwrap_or_default()));
                    merge.wall = wall.unwrap_or(merge.wall);
                }
                (Item::Wall, _) => _ = tokens.nth(2),
                _ => _ = tokens.next(),
            }
        }
        answer
    }

    /// The whole output for an input whose cases have these answers.
    pub fn output(&self, answers: impl IntoIterator<Item = Answer>) -> Vec<u8> {
        let mut out = Vec::new();
        for (number, answer) in (1..).zip(answers) {
            self.write_answer(number, &answer, &mut out);
        }
        out
    }
}

#[inline]
fn write_sentence(number: u64, answer: &Answer, out: &mut Vec<u8>) {
    out.extend_from_slice(b"Maze #");
    push_number(out, number);
    if answer.count == 0 {
        return out.extend_from_slice(b":\nThere are no cycles.\n\n");
    }
    out.extend_from_slice(b":\n");
    push_number(out, answer.count.into());
    out.extend_from_slice(b" Cycles; the longest has length ");
    push_number(out, answer.largest.into());
    out.extend_from_slice(b".\n\n");
}
