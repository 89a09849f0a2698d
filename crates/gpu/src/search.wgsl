// One workgroup makes one search: it completes every root on the second part's rows, and tallies the placements by
// their odd columns. A node's *level* is the number of rows that it has left.
//
// Over half of all nodes are leaves, and their number varies from parent to parent, so a plain search in each lane would
// leave most lanes waiting. Instead each subgroup is a pipeline of three stages, with queues between them:
//
//     descend: a stack in each lane  ->  thirds  ->  place_third  ->  seconds  ->  finish: place, then tally
//
// A node's *index* is its key's number, and below that a bit for each odd column that is still free.
//
// A table that is too large for the workgroup's memory is made in slices, by a workgroup each. A slice has the
// placements that leave just some of the lowest SLICED columns free.
//
// The constants in capitals that are not declared here come from `shaders.rs`, as does `fence`.

struct Span { first: u32, len: u32 }

// `frame.rs` explains the shifts.
struct Frame {
    // The roots' level.
    levels: u32,
    // 2 for a fork, whose last row differs between its sides.
    sides: u32,
    // The greatest shift.
    span: u32,
    last_shifts: array<u32, 2>,
    second_shift: u32,
    third_shift: u32,
    // The shifts for levels 4 to 11, four bits each.
    deep_shifts: u32,
    // How far a root's diagonals move, to line up with the shifts.
    rising_down: u32,
    rising_up: u32,
    falling_down: u32,
}

struct Search { roots: Span, entries: Span, table: u32, colour: u32, leg: u32, frame: Frame }

// A task with a `next_root` of 0 has not begun. Any other goes on from its slot, for about `turns` turns more.
struct Task { search: u32, slice: u32, slot: u32, next_root: u32, turns: u32 }

// `turns` is the mean over the threads. `balance` is 0 unless a counter wrapped, or a queue lost or repeated a node.
struct Report { next_root: u32, turns: u32, is_unfinished: u32, balance: u32 }

@group(0) @binding(0) var<storage, read> searches: array<Search>;
// A root's rising diagonals, with its key's number above them, and its falling ones.
@group(0) @binding(1) var<storage, read> roots: array<vec2<u32>>;
// An entry's lower half is a key's number, and the odd columns that colour X takes.
@group(0) @binding(2) var<storage, read> entries: array<u32>;
// Each search's counters, in the order of its entries.
@group(0) @binding(3) var<storage, read_write> tables: array<u32>;
@group(0) @binding(4) var<storage, read_write> slots: array<vec4<u32>>;
@group(0) @binding(5) var<storage, read> tasks: array<Task>;
@group(0) @binding(6) var<storage, read_write> reports: array<Report>;

const HALF = N / 2u;
const ALL_ODD = (1u << HALF) - 1u;
const SLICED_COLUMNS = (1u << SLICED) - 1u;
// The lowest column that is not sliced follows from the others, since every leaf has equally many.
const TO_COUNTER = SLICED + 1u;
const COUNTER = (1u << COUNTER_BITS) - 1u;
// The nodes that a lane may hold, of levels 4 to 11.
const NODES = 8u;
// The words of a ballot that this card can use. The compiler drops the work on the others.
const BALLOT = select(vec4(0u), vec4(0xffffffffu), vec4(0u, 32u, 64u, 96u) < vec4(MOST_LANES));

// Two counters in each word, one for each side of the fork.
var<workgroup> table: array<atomic<u32>, (WHOLE_TABLE >> SLICED)>;
// Each subgroup has two places for each of its lanes.
var<workgroup> thirds: array<vec2<u32>, 2u * THREADS>;
var<workgroup> thirds_middle: array<u32, 2u * THREADS>;
var<workgroup> seconds: array<vec2<u32>, 2u * THREADS>;
var<workgroup> places_taken: atomic<u32>;
var<workgroup> next_root: atomic<u32>;
var<workgroup> all_turns: atomic<u32>;
var<workgroup> is_unfinished: atomic<u32>;
var<workgroup> all_balances: atomic<u32>;

// Multiplying a queen by `by` and shifting it down gives the squares that it attacks in another row. Multiplying it by
// `high_by` gives those in a third row, in the upper half.
struct Reach { by: u32, down: u32, high_by: u32 }

var<private> task: Task;
var<private> search: Search;
var<private> frame: Frame;
// The columns that this slice's placements may take, and those that they must.
var<private> allowed: u32;
var<private> required: u32;
var<private> third_to_second: Reach;
var<private> third_to_last: Reach;
var<private> second_to_last: Reach;

// The subgroup's width, the lanes below this one, and the subgroup's part of each queue.
var<private> lanes: u32;
var<private> below: vec4<u32>;
var<private> base: u32;
var<private> thirds_end: u32;
var<private> seconds_end: u32;
var<private> turns: u32;

// The first stage's node: its rising and falling diagonals, its index with the untried columns above it, and its level.
var<private> node: vec4<u32>;
var<private> stack: array<vec4<u32>, NODES>;
var<private> depth: u32;
// Whether this lane has run out of nodes, and found no root to take.
var<private> is_spent: bool;

// The later stages' nodes. `middle` holds the free squares of the second row, and `last` those of each side's last.
struct Near { index: u32, untried: u32, middle: u32, last: u32 }
var<private> third: Near;
var<private> second: Near;

var<private> parent: u32;
var<private> leaves: u32;
var<private> other_leaves: u32;
// What goes into a queue or the table is added, and what comes out is taken away.
var<private> balance: u32;

fn lowest(bits: u32) -> u32 { return bits & (0u - bits); }
fn ballot(vote: bool) -> vec4<u32> { return subgroupBallot(vote) & BALLOT; }
fn any_lane(vote: bool) -> bool { return any(ballot(vote) != vec4(0u)); }
fn votes_in(votes: vec4<u32>) -> u32 { return dot(countOneBits(votes), vec4(1u)); }
fn has_untried() -> bool { return node.z > 0xffffu; }

fn reach(start: u32, one: u32, other: u32) -> Reach {
    let a = max(start, one) - min(start, one);
    let b = max(start, other) - min(start, other);
    return Reach(1u | (1u << a) | (1u << (2u * a)), a, (1u | (1u << b) | (1u << (2u * b))) << (16u - b));
}

fn attack(queen: u32, r: Reach) -> u32 { return (queen * r.by) >> r.down; }
fn attack_both(queen: u32, r: Reach) -> u32 { return (attack(queen, r) & 0xffffu) | ((queen * r.high_by) & 0xffff0000u); }

fn free(under: vec4<u32>, shift: u32) -> u32 {
    return under.z & allowed & ~((under.x >> shift) | (under.y >> (frame.span - shift)));
}

fn deep_shift(level: u32) -> u32 { return (frame.deep_shifts >> ((4u * (level - 4u)) & 31u)) & 15u; }

fn root_node(number: u32) -> vec4<u32> {
    let root = roots[search.roots.first + number];
    let rising = ((root.x & (0xffffffffu >> (32u - N))) >> frame.rising_down) << frame.rising_up;
    let key = root.x >> (N - 1u) >> 1u;
    return vec4(rising, root.y >> frame.falling_down, (key << HALF) | ALL_ODD, frame.levels);
}

// Each lane makes one child of its node, or takes a root. A child with three rows left goes to the first queue.
fn descend() {
    var child = vec4(0u);
    if !has_untried() && depth > 0u {
        depth -= 1u;
        node = stack[depth];
    }
    if has_untried() {
        let queen = lowest(node.z >> 16u);
        let shift = deep_shift(node.w);
        node.z ^= queen << 16u;
        child = vec4(node.x | (queen << shift), node.y | (queen << (frame.span - shift)), (node.z & 0xffffu) ^ queen, node.w - 1u);
    } else if !is_spent {
        let number = atomicAdd(&next_root, 1u);
        is_spent = number >= search.roots.len;
        if !is_spent { child = root_node(number); }
    }
    let untried = free(child, select(deep_shift(child.w), frame.third_shift, child.w <= 3u));
    let middle = free(child, frame.second_shift);
    let last = free(child, frame.last_shifts[0]) | select(0u, free(child, frame.last_shifts[1]) << 16u, frame.sides == 2u);
    let lives = untried != 0u && middle != 0u && last != 0u;
    child.z |= untried << 16u;

    let emits = lives && child.w == 3u;
    let votes = ballot(emits);
    if emits {
        let at = thirds_end + votes_in(votes & below);
        thirds[at] = vec2(child.z, last);
        thirds_middle[at] = middle;
        balance += child.z;
    } else if lives {
        if has_untried() {
            stack[depth] = node;
            depth += 1u;
        }
        node = child;
    }
    thirds_end += votes_in(votes);
}

// Each lane places a queen in the third row from the end, and passes the child to the second queue.
fn place_third() {
    fence();
    let is_idle = third.untried == 0u;
    let idle = ballot(is_idle);
    let waiting = thirds_end - base;
    let before = votes_in(idle & below);
    if is_idle && before < waiting {
        let at = thirds_end - 1u - before;
        let taken = thirds[at];
        third = Near(taken.x & 0xffffu, taken.x >> 16u, thirds_middle[at], taken.y);
        balance -= taken.x;
    }
    thirds_end -= min(votes_in(idle), waiting);

    let queen = lowest(third.untried);
    third.untried ^= queen;
    let middle = third.middle & ~attack(queen, third_to_second);
    let last = third.last & ~attack_both(queen, third_to_last);
    let emits = queen != 0u && middle != 0u && last != 0u;
    let votes = ballot(emits);
    if emits {
        let child = (third.index ^ queen) | (middle << 16u);
        seconds[seconds_end + votes_in(votes & below)] = vec2(child, last);
        balance += child;
    }
    seconds_end += votes_in(votes);
    fence();
}

fn place_second() {
    let queen = lowest(second.untried);
    second.untried ^= queen;
    parent = second.index ^ queen;
    leaves = select(0u, second.last & ~attack_both(queen, second_to_last), queen != 0u);
    let missing = parent & required;
    if SLICED > 0u && missing != 0u { leaves &= select(0u, missing * 0x10001u, missing == lowest(missing)); }
    balance += countOneBits(leaves);
    if MERGED == 0u {
        other_leaves = leaves >> 16u;
        leaves &= 0xffffu;
    }
}

fn tally_one() {
    if leaves != 0u {
        let leaf = lowest(leaves);
        leaves ^= leaf;
        let is_high = MERGED == 1u && leaf > 0xffffu;
        atomicAdd(&table[(parent ^ select(leaf, leaf >> 16u, is_high)) >> TO_COUNTER], select(1u, COUNTER + 1u, is_high));
    }
    if MERGED == 0u && other_leaves != 0u {
        let leaf = lowest(other_leaves);
        other_leaves ^= leaf;
        atomicAdd(&table[(parent ^ leaf) >> TO_COUNTER], COUNTER + 1u);
    }
}

// A lane takes its next node as soon as it has placed the last one's queens, while that one's leaves are still waiting.
// Unless the queue is being emptied, it has a node for every lane.
fn finish(is_emptying: bool) {
    let is_idle = second.untried == 0u;
    let idle = ballot(is_idle);
    let waiting = seconds_end - base;
    let before = votes_in(idle & below);
    if is_idle && (!is_emptying || before < waiting) {
        let taken = seconds[seconds_end - 1u - before];
        second = Near(taken.x & 0xffffu, taken.x >> 16u, 0u, taken.y);
        balance -= taken.x;
    }
    seconds_end -= select(votes_in(idle), min(votes_in(idle), waiting), is_emptying);

    if (leaves | other_leaves) == 0u { place_second(); }
    tally_one();
    if LEAVES > 1u { tally_one(); }
    if LEAVES > 2u { tally_one(); }
    if LEAVES > 3u { tally_one(); }
    turns += 1u;
}

// The first stage goes on until the roots or the turns run out. The queues are then emptied, which takes few turns.
fn run_stages() {
    var descends = true;
    loop {
        while descends && thirds_end < base + lanes {
            descend();
            turns += 1u;
            descends = turns < task.turns && any_lane(!is_spent);
        }
        if !descends && thirds_end == base && !any_lane(third.untried != 0u) { break; }
        place_third();
        while seconds_end >= base + lanes { finish(false); }
        // One for each of the three loops' tests.
        turns += 3u;
    }
    while seconds_end > base || any_lane((second.untried | leaves | other_leaves) != 0u) { finish(true); }
}

// The index of the leaves that one of the unit's entries counts. X's leave free the columns that the entry does not name.
fn index_of(entry: u32) -> u32 {
    return (entries[search.entries.first + entry] & 0xffffu) ^ select(0u, ALL_ODD, search.colour == 0u);
}

fn both_sides(counters: u32) -> u32 { return (counters & COUNTER) + ((counters >> COUNTER_BITS) & COUNTER); }

fn load_table(thread: u32) {
    for (var entry = thread; entry < search.entries.len; entry += THREADS) {
        let index = index_of(entry);
        if (index & SLICED_COLUMNS) == task.slice {
            var counters = 0u;
            if task.next_root > 0u { counters = tables[search.table + entry]; }
            atomicStore(&table[index >> TO_COUNTER], counters);
            balance += both_sides(counters);
        }
    }
}

fn store_table(thread: u32) {
    for (var entry = thread; entry < search.entries.len; entry += THREADS) {
        let index = index_of(entry);
        if (index & SLICED_COLUMNS) == task.slice {
            let counters = atomicLoad(&table[index >> TO_COUNTER]);
            tables[search.table + entry] = counters;
            balance -= both_sides(counters);
        }
    }
}

// A slot holds each thread's node, with its depth above its level, and then its stack.
fn in_slot(thread: u32, place: u32) -> u32 { return (task.slot * NODES + place) * THREADS + thread; }

fn load_stack(thread: u32) {
    node = slots[in_slot(thread, 0u)];
    depth = min(node.w >> 8u, NODES - 1u);
    node.w &= 0xffu;
    for (var place = 0u; place < depth; place += 1u) { stack[place] = slots[in_slot(thread, place + 1u)]; }
}

fn store_stack(thread: u32) {
    slots[in_slot(thread, 0u)] = vec4(node.xyz, node.w | (depth << 8u));
    for (var place = 0u; place < depth; place += 1u) { slots[in_slot(thread, place + 1u)] = stack[place]; }
}

// A driver may choose a subgroup's width for each shader, so the subgroup counts its own lanes and claims places for them.
fn claim_queues(lane: u32) {
    let words = vec4(0u, 1u, 2u, 3u);
    below = select(vec4(0u), vec4(0xffffffffu), words < vec4(lane / 32u))
        | select(vec4(0u), vec4((1u << (lane % 32u)) - 1u), words == vec4(lane / 32u));
    let present = ballot(true);
    lanes = votes_in(present);
    var claimed = 0u;
    if votes_in(present & below) == 0u { claimed = atomicAdd(&places_taken, 2u * lanes); }
    base = subgroupBroadcastFirst(claimed);
    thirds_end = base;
    seconds_end = base;
}

@compute @workgroup_size(THREADS)
fn main(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(local_invocation_index) thread: u32,
    @builtin(subgroup_invocation_id) lane: u32,
) {
    task = tasks[group.x];
    search = searches[task.search];
    frame = search.frame;
    allowed = ALL_ODD ^ task.slice;
    required = SLICED_COLUMNS ^ task.slice;
    third_to_second = reach(frame.third_shift, frame.second_shift, frame.second_shift);
    third_to_last = reach(frame.third_shift, frame.last_shifts[0], frame.last_shifts[1]);
    second_to_last = reach(frame.second_shift, frame.last_shifts[0], frame.last_shifts[1]);

    load_table(thread);
    if task.next_root > 0u { load_stack(thread); }
    if thread == 0u {
        atomicStore(&places_taken, 0u);
        atomicStore(&next_root, task.next_root);
        atomicStore(&all_turns, 0u);
        atomicStore(&is_unfinished, 0u);
        atomicStore(&all_balances, 0u);
    }
    workgroupBarrier();

    claim_queues(lane);
    run_stages();
    if !is_spent { atomicStore(&is_unfinished, 1u); }
    workgroupBarrier();

    store_table(thread);
    if atomicLoad(&is_unfinished) != 0u { store_stack(thread); }
    let totals = subgroupAdd(vec2(balance, turns));
    if lane == 0u {
        atomicAdd(&all_balances, totals.x);
        atomicAdd(&all_turns, totals.y);
    }
    workgroupBarrier();

    if thread == 0u {
        let mean_turns = (atomicLoad(&all_turns) + THREADS - 1u) / THREADS;
        reports[group.x] = Report(atomicLoad(&next_root), mean_turns, atomicLoad(&is_unfinished), atomicLoad(&all_balances));
    }
}
