//! Queens on the torus: find one solution from each family, by the first kind of triple that it holds.
//!
//! The torus has far more symmetries than the square. It can be shifted, turned, mirrored, turned by 45°, which exchanges
//! its lines with its diagonals, and stretched by any number that is prime to n. At n = 23 that makes 93,104, and its
//! 128,850,048 solutions fall into fewer than 1,500 families.
//!
//! The symmetries sort the peaceful *triples* of squares into a few hundred classes. Any solution can be moved so that
//! one of its triples lands on the *model* of that triple's class. So take the classes in order:
//!
//! ```text
//!     class 0    put its model down, and search
//!     class 1    put its model down, and search, closing each square that would complete a triple of class 0
//!     class 2    the same, for classes 0 and 1
//! ```
//!
//! A solution has about ten triples of each class, so hardly any avoids the first few, and the later searches soon end.
//! A solution that is found stands for its whole family if it is the least of those images that hold the model.
//!
//! | module | what it adds |
//! |---|---|
//! | `torus` | squares, and the symmetries that leave one square where it is |
//! | `classes` | the classes of triples |
//! | `family` | how many solutions one stands for |
//! | `search` | the search from one model |
//! | `plan` | the numbering of units |
//!
//! **Time** O(n!) at most. **Space** O(n⁴) for the classes.

mod classes;
mod family;
mod plan;
mod search;
mod torus;

use queens_core::{Ability, About, Burnside, Job, Plan, Strategy, Symmetric, Unsupported};

/// The count on the torus, by classes of triples.
#[derive(Clone, Copy, Debug)]
pub struct Triples;

impl Strategy for Triples {
    fn about(&self) -> &About {
        const {
            &About::new("triples", "On the torus, fix three queens up to its many symmetries", "O(n!)", "O(n⁴)")
                .improving_on("forward")
                .able_to(&[Ability::Count, Ability::Distinct, Ability::Checkpoints, Ability::Torus])
                .unable_to(Ability::Plane)
                .with_kernels()
        }
    }

    fn plan(&self, job: Job) -> Result<Box<dyn Plan>, Unsupported> {
        job.check(self.about())?;
        Ok(Burnside::if_distinct(job, plan::Units::new(job), Symmetric::new(job)))
    }
}
