// One workgroup adds up one leg: for each of its row sets, weight × X's tally × Y's tally over the unit's entries.
// The constants in capitals that are not declared here come from `shaders.rs`.

struct Span { first: u32, len: u32 }
struct Leg { terms: Span, entries: Span }

@group(0) @binding(0) var<storage, read> legs: array<Leg>;
// For each colour, where its table starts, doubled, plus the side of the fork.
@group(0) @binding(1) var<storage, read> terms: array<vec2<u32>>;
// An entry's weight is in its upper half.
@group(0) @binding(2) var<storage, read> entries: array<u32>;
@group(0) @binding(3) var<storage, read> tables: array<u32>;
// Not every card has 64-bit integers, so a sum is three pieces, 16 bits apart. They start at 0.
@group(0) @binding(4) var<storage, read_write> sums: array<array<atomic<u32>, 3>>;

fn tally(table: u32, entry: u32) -> u32 {
    return (tables[(table >> 1u) + entry] >> (COUNTER_BITS * (table & 1u))) & ((1u << COUNTER_BITS) - 1u);
}

@compute @workgroup_size(THREADS)
fn main(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(local_invocation_index) thread: u32,
    @builtin(subgroup_invocation_id) lane: u32,
) {
    let leg = legs[group.x];
    // Each of at most 2¹⁴ entries adds less than 2¹⁷ to a piece.
    var pieces = vec3(0u);
    for (var entry = thread; entry < leg.entries.len; entry += THREADS) {
        // The halves of at most 240 products, times a weight of at most 24, are below 2²⁹.
        var halves = vec2(0u);
        for (var number = 0u; number < leg.terms.len; number += 1u) {
            let term = terms[leg.terms.first + number];
            let pairs = tally(term.x, entry) * tally(term.y, entry);
            halves += vec2(pairs & 0xffffu, pairs >> 16u);
        }
        halves *= entries[leg.entries.first + entry] >> 16u;
        pieces += vec3(halves.x & 0xffffu, (halves.x >> 16u) + (halves.y & 0xffffu), halves.y >> 16u);
    }
    pieces = subgroupAdd(pieces);
    if lane == 0u {
        atomicAdd(&sums[group.x][0], pieces.x);
        atomicAdd(&sums[group.x][1], pieces.y);
        atomicAdd(&sums[group.x][2], pieces.z);
    }
}
