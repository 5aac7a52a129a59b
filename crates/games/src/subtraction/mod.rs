//! Subtraction games: take some sticks from a pile, in turns.
