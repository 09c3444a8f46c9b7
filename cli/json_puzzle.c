#include "json_puzzle.h"

#include "options.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { VERSION = 1, MAX_BYTES = 256 << 20 };

bool parse_goal(const char *text, lo_goal *goal) {
    uint64_t state = strcasecmp(text, "on") == 0;
    bool uniform = strcasecmp(text, "uniform") == 0;
    if (!state && !uniform && strcasecmp(text, "off") != 0 && !parse_number(text, &state))
        return false;
    *goal = (lo_goal){state > UINT32_MAX ? UINT32_MAX : (unsigned)state, uniform};
    return true;
}

/* The wiring while it is gathered. */
typedef struct unpacking {
    const char *file;
    lo_wiring wiring;
    size_t *starts;
    uint32_t *targets;
    uint8_t *steps;
    bool *locked;
} unpacking;

typedef struct feed {
    const lo_input *bytes;
    size_t total;
    int failure; /* the errno of a read */
} feed;

static size_t feed_jansson(void *buffer, size_t size, void *context) {
    feed *from = context;
    ptrdiff_t got =
        from->total > MAX_BYTES ? -1 : from->bytes->read(from->bytes->context, buffer, size);
    from->failure = got < 0 && from->total <= MAX_BYTES ? errno : 0;
    if (from->total == 0 && got >= 3 && memcmp(buffer, "\uFEFF", 3) == 0)
        memset(buffer, ' ', 3);
    from->total += got > 0 ? (size_t)got : 0;
    return (size_t)got;
}

static json_t *load(input *in) {
    feed from = {&in->bytes};
    json_error_t error;
    json_t *document = json_load_callback(feed_jansson, &from, JSON_REJECT_DUPLICATES, &error);
    bool is_pack =
        document ? !json_object_get(document, "lights") && !json_object_get(document, "buttons")
                 : json_error_code(&error) == json_error_end_of_input_expected;
    if (is_pack) {
        complain("%s: a JSON puzzle is one object with \"lights\" and \"buttons\"; for a pack of "
                 "levels, see audit",
                 in->name);
        json_decref(document);
        return NULL;
    }
    if (!document && from.total > MAX_BYTES)
        complain("%s: a JSON puzzle has at most %d MB", in->name, MAX_BYTES >> 20);
    else if (!document && from.failure)
        complain("%s: cannot read: %s", in->name, strerror(from.failure));
    else if (!document)
        complain("%s:%d: %s%s", in->name, error.line, error.text,
                 json_error_code(&error) == json_error_invalid_utf8
                     ? "; name the encoding with --encoding"
                     : "");
    return document;
}

/* Takes true and false too, and whole numbers written as 1.0. */
static bool whole_below(const json_t *value, uint64_t bound, uint32_t *whole) {
    double real = json_is_true(value) ? 1 : json_number_value(value);
    bool fits =
        (json_is_number(value) || json_is_boolean(value)) && real >= 0 && real < (double)bound;
    *whole = fits ? (uint32_t)real : 0;
    return fits && *whole == real;
}

static lo_board *board_from(const unpacking *u, const char *key, const json_t *list,
                            const lo_puzzle *puzzle) {
    lo_error error;
    if (json_array_size(list) != u->wiring.lights) {
        complain("%s: \"%s\" must list a state for each of the %zu lights", u->file, key,
                 u->wiring.lights);
        return NULL;
    }
    lo_board *board = lo_board_new(lo_puzzle_lights(puzzle), u->wiring.states, &error);
    if (!board)
        complain_about(u->file, &error);
    for (size_t i = 0; board && i < u->wiring.lights; i++) {
        uint32_t state;
        if (!whole_below(json_array_get(list, i), u->wiring.states, &state) ||
            !lo_board_set(board, i, state)) {
            complain("%s: item %zu of \"%s\" is not a state from 0 to %u", u->file, i, key,
                     u->wiring.states - 1);
            lo_board_free(board);
            return NULL;
        }
    }
    return board;
}

static json_t *lights_of(json_t *button) {
    return json_is_object(button) ? json_object_get(button, "lights") : button;
}

static bool unpack_button(unpacking *u, size_t index, json_t *button, const char **name) {
    json_t *lights = button, *steps = NULL;
    int locked = 0;
    json_error_t error;
    if (json_is_object(button) &&
        json_unpack_ex(button, &error, JSON_STRICT, "{s:o, s?s, s?o, s?b}", "lights", &lights,
                       "name", name, "steps", &steps, "locked", &locked))
        return complain("%s: button %zu: %s", u->file, index, error.text);
    if (!json_is_array(lights))
        return complain("%s: button %zu must list the lights that it turns", u->file, index);
    if (json_is_array(steps) && json_array_size(steps) != json_array_size(lights))
        return complain("%s: button %zu needs one step, or one for each of its lights", u->file,
                        index);
    size_t used = u->starts[index];
    for (size_t i = 0; i < json_array_size(lights); i++, used++) {
        uint32_t step = 1;
        if (!whole_below(json_array_get(lights, i), UINT32_MAX, &u->targets[used]))
            return complain("%s: item %zu of button %zu names no light; they run from 0 to %zu",
                            u->file, i, index, u->wiring.lights - 1);
        json_t *given = json_is_array(steps) ? json_array_get(steps, i) : steps;
        if (given && !whole_below(given, u->wiring.states, &step))
            return complain(
                "%s: a step of button %zu is not from 0 to %u; to turn back by 1, add %u", u->file,
                index, u->wiring.states - 1, u->wiring.states - 1);
        u->steps[used] = (uint8_t)step;
    }
    u->starts[index + 1] = used;
    u->locked[index] = locked;
    return true;
}

static bool unpack_buttons(unpacking *u, json_t *buttons, lo_entry *entry) {
    size_t count = u->wiring.buttons = json_array_size(buttons), effects = 1;
    for (size_t i = 0; i < count; i++)
        effects += json_array_size(lights_of(json_array_get(buttons, i)));
    const char **names = calloc(count + 1, sizeof *names);
    entry->button_names = names;
    u->wiring.starts = u->starts = calloc(count + 1, sizeof *u->starts);
    u->wiring.locked = u->locked = calloc(count + 1, sizeof *u->locked);
    u->wiring.targets = u->targets = calloc(effects, sizeof *u->targets);
    u->wiring.steps = u->steps = calloc(effects, sizeof *u->steps);
    if (!names || !u->starts || !u->locked || !u->targets || !u->steps)
        return complain("out of memory");
    for (size_t i = 0; i < count; i++)
        if (!unpack_button(u, i, json_array_get(buttons, i), &names[i]))
            return false;
    lo_error error;
    return (entry->puzzle = lo_puzzle_from_wiring(&u->wiring, &error)) ||
           complain_about(u->file, &error);
}

static bool unpack_size(unpacking *u, const json_t *size) {
    lo_shape *shape = &u->wiring.shape;
    bool fits = !size || (json_array_size(size) >= 2 && json_array_size(size) <= LO_MAX_DIMENSIONS);
    for (uint32_t side; fits && shape->dimensions < json_array_size(size);
         shape->side[shape->dimensions++] = side)
        fits = whole_below(json_array_get(size, shape->dimensions), LO_MAX_SIDE, &side);
    return fits || complain("%s: \"size\" is a list such as [3, 3]", u->file);
}

static bool unpack_light_names(const unpacking *u, const json_t *list, lo_entry *entry) {
    if (!list)
        return true;
    const char **names = calloc(u->wiring.lights, sizeof *names);
    if (!(entry->light_names = names))
        return complain("out of memory");
    bool fits = json_array_size(list) == u->wiring.lights;
    for (size_t i = 0; fits && i < u->wiring.lights; i++)
        fits = (names[i] = json_string_value(json_array_get(list, i)));
    return fits || complain("%s: \"light_names\" must list a string for each light", u->file);
}

static bool unpack_goal(const unpacking *u, const json_t *goal, json_puzzle *read) {
    if (!(read->has_goal = goal))
        return true;
    if (json_is_array(goal))
        return (read->goal.pattern = board_from(u, "goal", goal, read->entry.puzzle));
    bool fits = json_is_string(goal) ? parse_goal(json_string_value(goal), &read->goal)
                                     : whole_below(goal, UINT32_MAX, &read->goal.state);
    return (fits && read->goal.state < u->wiring.states) ||
           complain("%s: \"goal\" is \"off\", \"on\", \"uniform\", a state or a list of states",
                    u->file);
}

static bool unpack(unpacking *u, json_puzzle *read, unsigned given_states) {
    json_t *lights, *buttons, *version = json_object_get(read->document, "version");
    json_t *states = NULL, *light_names = NULL, *goal = NULL, *size = NULL;
    json_error_t error;
    if (version && json_number_value(version) != VERSION)
        return complain(
            "%s: this release reads version %d of the JSON puzzle, and this is not that", u->file,
            VERSION);
    if (json_unpack_ex(read->document, &error, JSON_STRICT,
                       "{s:o, s:o, s?o, s?s, s?o, s?o, s?o, s?o}", "lights", &lights, "buttons",
                       &buttons, "version", &version, "title", &read->entry.title, "states",
                       &states, "light_names", &light_names, "goal", &goal, "size", &size))
        return complain("%s: %s", u->file, error.text);
    u->wiring.states = given_states ? given_states : 2;
    u->wiring.lights = json_array_size(lights);
    if (states &&
        (!whole_below(states, LO_MAX_STATES + 1, &u->wiring.states) || u->wiring.states < 2))
        return complain("%s: \"states\" is a number from 2 to %d", u->file, LO_MAX_STATES);
    if (given_states && given_states != u->wiring.states)
        return complain("%s: the puzzle has %u states, but --states says %u", u->file,
                        u->wiring.states, given_states);
    return unpack_size(u, size) && unpack_buttons(u, buttons, &read->entry) &&
           (read->entry.board = board_from(u, "lights", lights, read->entry.puzzle)) &&
           unpack_light_names(u, light_names, &read->entry) && unpack_goal(u, goal, read);
}

bool json_puzzle_read(json_puzzle *read, input *in, unsigned states) {
    unpacking u = {in->name};
    *read = (json_puzzle){.document = load(in)};
    bool ok = read->document && unpack(&u, read, states);
    free(u.starts);
    free(u.targets);
    free(u.steps);
    free(u.locked);
    return ok;
}

void json_puzzle_clear(json_puzzle *read) {
    lo_puzzle_free((lo_puzzle *)read->entry.puzzle);
    lo_board_free((lo_board *)read->entry.board);
    lo_board_free((lo_board *)read->goal.pattern);
    free((void *)read->entry.light_names);
    free((void *)read->entry.button_names);
    json_decref(read->document);
    *read = (json_puzzle){0};
}
