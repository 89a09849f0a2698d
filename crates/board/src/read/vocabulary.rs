//! The words that the readers know, in groups that [phrases](super::phrase) name.

/// A group's words, or else the word itself.
pub(super) fn words(name: &'static str) -> Vec<&'static str> {
    let group = match name {
        "ROW" => "row r rank x zeile reihe fila ligne riga linha",
        "COLUMN" => "col column c file y spalte columna colonne colonna coluna",
        "QUEEN" => "queen q dame reina reine regina rainha",
        "FILE" => "a b c d e f g h i j k l m n o p qa qb qc qd qe qf qg qh ra rb rc rd re rf rg rh",
        "SOLUTIONS" => "solutions sols solns ways arrangements configurations models",
        "NOUN" => "SOLUTIONS solution way arrangement configuration model",
        "TOTAL" => "total count totalcount numsolutions solutioncount totalsolutions nsolutions totalnqueens",
        "FOUND" => "got found computed calculated obtained returned",
        "RESULT" => "FOUND result answer ans output solution board boards mine actual",
        "DISTINCT" => "distinct unique fundamental inequivalent",
        // They mark a number as what the answer ought to be.
        "REFERENCE" => {
            "expected expect expecting reference ref correct known should want wanted true published oeis target key \
             official table lookup textbook literature theoretical"
        }
        "UNIT" => "s ms us µs ns sec seconds",
        // They make a number a count of something else, or of only some solutions.
        "MEASURE" => {
            "time per rate sec seconds ms nodes steps first last top showing shown printed displayed more remaining \
             limit max maximum checked tried tested explored visited partial invalid wrong rejected duplicate \
             duplicates candidate thread worker least most about approximately estimated"
        }
        "QUALITY" => "valid possible feasible different correct total such",
        // They change nothing.
        "FILLER" => {
            "the a of is are was were there has have for in all number no num nb final grand overall my our we i it \
             valid possible different counted queens queen problem puzzle exist exists s n with on and"
        }
        "KNOWN" => "NOUN TOTAL RESULT DISTINCT FILLER",
        "REMOVE" => {
            "remove removed removes removing rm unplace unplaced unset undo undoing backtrack backtracks backtracking \
             backtracked back pop popped popping lift lifted lifting retract delete deleted erase clear clearing take \
             taking took off leave leaving unmark"
        }
        "PLACE" => "place placed places placing put puts putting set setting add added adding push pushed pushing",
        "TRY" => "try trying tried attempt attempting",
        "TEST" => "check checking test testing consider considering safe ok valid",
        // A line with one of these tells of a square that gets no queen.
        "REFUSE" => {
            "cannot not no t unsafe attacked attack attacks conflict conflicts skip skipped skipping invalid reject \
             rejected threatened blocked failed prune pruned"
        }
        word => return vec![word],
    };
    group.split(' ').flat_map(words).collect()
}
