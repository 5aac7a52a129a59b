//! Lists of terms as people paste and save them.
