#include "support/test.h"

#include "puzzle/symmetry.h"

#include <stdlib.h>

static bool find(const lo_puzzle *puzzle, const lo_goal *goal, lo_symmetry wanted,
                 lo_symmetries *found) {
    lo_job job;
    lo_job_start(&job, NULL, &test_error);
    return lo_puzzle_symmetries(puzzle, goal, wanted, &job, found);
}

/* Takes over the puzzle. */
static size_t count_symmetries(lo_puzzle *puzzle, const lo_goal *goal) {
    lo_symmetries found;
    OK(puzzle && find(puzzle, goal, LO_SYMMETRY_ALL, &found));
    free(found.images);
    lo_puzzle_free(puzzle);
    return found.count;
}

static size_t count_for_rules(lo_rules rules) {
    return count_symmetries(lo_puzzle_from_rules(&rules, &test_error), NULL);
}

TEST(shapes_and_patterns_have_their_known_groups) {
    assert_int_equal(count_for_rules((lo_rules){{2, {1, 1}}}), 1);
    assert_int_equal(count_for_rules((lo_rules){{2, {1, 6}}}), 2);
    assert_int_equal(count_for_rules((lo_rules){{2, {5, 6}}}), 4);
    assert_int_equal(count_for_rules((lo_rules){{2, {5, 5}}}), 8);
    assert_int_equal(count_for_rules((lo_rules){{2, {5, 5}}, .pattern = LO_PATTERN_KNIGHT}), 8);
    assert_int_equal(count_for_rules((lo_rules){{2, {5, 5}}, .wrap = LO_WRAP_ROWS}), 4);
    assert_int_equal(count_for_rules((lo_rules){{2, {5, 5}}, .pattern = LO_PATTERN_HEX}), 2);
    assert_int_equal(count_for_rules((lo_rules){{2, {4, 5}}, .pattern = LO_PATTERN_HEX}), 2);
    assert_int_equal(count_for_rules((lo_rules){{3, {2, 3, 3}}}), 16);
    assert_int_equal(count_for_rules((lo_rules){{3, {3, 3, 3}}}), 48);
    assert_int_equal(count_for_rules((lo_rules){{4, {2, 2, 2, 2}}}), 384);
    for (size_t side = 1; side <= 6; side++)
        assert_int_equal(
            count_for_rules((lo_rules){{3, {6, side, side}}, .pattern = LO_PATTERN_CUBE}), 48);
    const lo_preset *merlin = lo_preset_named("merlin", NULL);
    assert_int_equal(count_symmetries(lo_preset_puzzle(merlin, &test_error), NULL), 8);
}

TEST(stencils_holes_and_goals_spoil_symmetries) {
    const lo_shape shape = {2, {3, 3}};
    lo_board *corner = board_of(&shape, 2, "100/000/000");
    lo_board *arrow = board_of(&shape, 2, "010/111/000");
    lo_board *weighted = board_of(&shape, 3, "020/111/020");
    assert_int_equal(count_for_rules((lo_rules){shape, .missing = corner}), 2);
    assert_int_equal(count_for_rules((lo_rules){shape, .stencil = arrow}), 2);
    assert_int_equal(count_for_rules((lo_rules){shape, .stencil = arrow, .missing = corner}), 1);
    assert_int_equal(count_for_rules((lo_rules){shape, 3, .stencil = weighted}), 4);
    assert_int_equal(count_symmetries(plain_puzzle(3, 3), &(lo_goal){.pattern = arrow}), 2);
    lo_board_free(corner);
    lo_board_free(arrow);
    lo_board_free(weighted);
}

TEST(named_symmetries_join_the_right_cells) {
    static const uint32_t LEADERS[LO_SYMMETRY_COUNT][9] = {
        {0, 1, 2, 3, 4, 5, 6, 7, 8}, {0, 1, 0, 3, 4, 3, 6, 7, 6}, {0, 1, 2, 3, 4, 5, 0, 1, 2},
        {0, 1, 2, 1, 4, 5, 2, 5, 8}, {0, 1, 2, 3, 4, 3, 2, 1, 0}, {0, 1, 0, 1, 4, 1, 0, 1, 0},
        {0, 1, 0, 1, 4, 1, 0, 1, 0}};
    lo_puzzle *square = plain_puzzle(3, 3), *oblong = plain_puzzle(3, 4);
    lo_symmetries found;
    for (lo_symmetry wanted = LO_SYMMETRY_NONE; wanted < LO_SYMMETRY_COUNT; wanted++) {
        OK(find(square, NULL, wanted, &found));
        uint32_t *leaders = lo_orbit_leaders(&found, &test_error);
        OK(leaders);
        assert_memory_equal(leaders, LEADERS[wanted], sizeof *LEADERS);
        free(leaders);
        free(found.images);
    }
    assert_false(find(oblong, NULL, LO_SYMMETRY_QUARTER_TURN, &found));
    assert_int_equal(test_error.status, LO_UNSUPPORTED);
    lo_puzzle_free(square);
    lo_puzzle_free(oblong);
}

int main(void) {
    RUN_TESTS(cmocka_unit_test(shapes_and_patterns_have_their_known_groups),
              cmocka_unit_test(stencils_holes_and_goals_spoil_symmetries),
              cmocka_unit_test(named_symmetries_join_the_right_cells));
}
