// Calls a C answer. The protocol is described in execution/driver_session.py and execution/compiled_runner.py.
//
// This file is compiled twice. Included after the answer, it defines a wrapper with the entry point's parameters,
// so that the compiler supplies their types. That half includes no header, since the answer could use it uncounted.
// Compiled alone, it is the runtime: it reads requests and stores each argument as its parameter's type requires.

enum { GOLFCHECK_VOID, GOLFCHECK_SIGNED, GOLFCHECK_UNSIGNED, GOLFCHECK_REAL, GOLFCHECK_OTHER };
struct golfcheck_type {
  int golfcheck_kind, golfcheck_size;  // of the element type
  int golfcheck_depth;                 // 0 for a scalar, 1 for a pointer to one, 2 for rows
  long golfcheck_row_size;             // for `int a[][9]`; 0 for `int a[][n]`; -1 for `int **a`
};
void golfcheck_load_argument(void *, struct golfcheck_type), golfcheck_send_result(void *, struct golfcheck_type);
void golfcheck_check_arity(const char *, const char *);

#ifdef GOLFCHECK_ENTRY

#define GOLFCHECK_CASES(type, kind) \
  type: (struct golfcheck_type){kind, sizeof(type), 0}, \
  type *: (struct golfcheck_type){kind, sizeof(type), 1}, \
  const type *: (struct golfcheck_type){kind, sizeof(type), 1}, \
  type **: (struct golfcheck_type){kind, sizeof(type), 2, -1}, \
  const type **: (struct golfcheck_type){kind, sizeof(type), 2, -1}, \
  type (*)[]: (struct golfcheck_type){kind, sizeof(type), 2, golfcheck_row_size}
#define GOLFCHECK_INTEGER_CASES(type) \
  GOLFCHECK_CASES(signed type, GOLFCHECK_SIGNED), GOLFCHECK_CASES(unsigned type, GOLFCHECK_UNSIGNED)
#define GOLFCHECK_TYPE(value) ({ \
  long golfcheck_row_size = sizeof *__builtin_choose_expr(__builtin_classify_type(value) == 5, value, ""); \
  _Generic(value, GOLFCHECK_CASES(char, GOLFCHECK_SIGNED), GOLFCHECK_CASES(_Bool, GOLFCHECK_UNSIGNED), \
    GOLFCHECK_INTEGER_CASES(char), GOLFCHECK_INTEGER_CASES(short), GOLFCHECK_INTEGER_CASES(int), \
    GOLFCHECK_INTEGER_CASES(long), GOLFCHECK_INTEGER_CASES(long long), GOLFCHECK_INTEGER_CASES(__int128), \
    GOLFCHECK_CASES(float, GOLFCHECK_REAL), GOLFCHECK_CASES(double, GOLFCHECK_REAL), \
    GOLFCHECK_CASES(long double, GOLFCHECK_REAL), \
    void *: (struct golfcheck_type){GOLFCHECK_SIGNED, 1, 1}, \
    default: (struct golfcheck_type){GOLFCHECK_OTHER}); })

// The preprocessor has no loop. For an empty argument, this expands to nothing.
#define GOLFCHECK_LOAD_1(...) __VA_OPT__(golfcheck_load_argument(&__VA_ARGS__, GOLFCHECK_TYPE(__VA_ARGS__));)
#define GOLFCHECK_LOAD_4(a, b, c, d, ...) \
  GOLFCHECK_LOAD_1(a) GOLFCHECK_LOAD_1(b) GOLFCHECK_LOAD_1(c) GOLFCHECK_LOAD_1(d)
#define GOLFCHECK_LOAD_8(a, b, c, d, ...) GOLFCHECK_LOAD_4(a, b, c, d) GOLFCHECK_LOAD_4(__VA_ARGS__)
#define GOLFCHECK_LOAD_16(a, b, c, d, e, f, g, h, ...) \
  GOLFCHECK_LOAD_8(a, b, c, d, e, f, g, h) GOLFCHECK_LOAD_8(__VA_ARGS__)
#define GOLFCHECK_LOAD_ALL(...) GOLFCHECK_LOAD_16(__VA_ARGS__,,,,,,,,,,,,,,,,)
#define GOLFCHECK_STRINGIFY(...) #__VA_ARGS__
#define GOLFCHECK_EXPAND_STRINGIFY(...) GOLFCHECK_STRINGIFY(__VA_ARGS__)
#define GOLFCHECK_APPLY(...) ({ GOLFCHECK_ENTRY(__VA_ARGS__); })
#define GOLFCHECK_CALL(...) GOLFCHECK_APPLY(__VA_ARGS__)
#define GOLFCHECK_RESULT GOLFCHECK_CALL(GOLFCHECK_NAMES)
#define GOLFCHECK_IS_VOID __builtin_types_compatible_p(__typeof__(GOLFCHECK_RESULT), void)

void golfcheck_call(GOLFCHECK_PARAMETERS) GOLFCHECK_DECLARATIONS {
  GOLFCHECK_LOAD_ALL(GOLFCHECK_NAMES)
  golfcheck_check_arity(GOLFCHECK_EXPAND_STRINGIFY(GOLFCHECK_PARAMETERS), GOLFCHECK_EXPAND_STRINGIFY(GOLFCHECK_NAMES));
  __auto_type golfcheck_result = __builtin_choose_expr(GOLFCHECK_IS_VOID, (GOLFCHECK_RESULT, 0), GOLFCHECK_RESULT);
  golfcheck_send_result(&golfcheck_result,
    GOLFCHECK_IS_VOID ? (struct golfcheck_type){} : GOLFCHECK_TYPE(golfcheck_result));
}

#else

#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Bytes of padding on each side of an argument, and of spare capacity after a string or an output array.
enum { PADDING = 256, STRING_CAPACITY = 1 << 14, ARRAY_CAPACITY = 1 << 16 };
// Fills out-of-bounds memory, so that an answer that relies on a zero there fails.
enum { POISON_BYTE = 0x5a };

typedef struct golfcheck_type Type;
typedef struct Value {
  enum { NONE, INTEGER, REAL, TEXT, LIST } tag;
  __int128 integer;
  double real;
  long count;          // of a list's items, or of a text's characters
  struct Value *first, *next;
  unsigned *characters;
  char *address;       // the address passed to the answer, if any
  Type type;
} Value;

// Static, so that the answer's heap is untouched and these addresses fit in an int.
static char arena[192 << 20] __attribute__((aligned(16))), *arena_top = arena;
static char *cursor, result_mode[16];
static const char *error_message;
static Value *arguments, *next_argument;
static int has_missing_argument, resets_stdin;
static long output_limit = 1 << 20;
static FILE *responses;
static char *delimiter;
static jmp_buf error_jump;
void golfcheck_call();

static void raise_error(const char *reason) {
  error_message = reason;
  longjmp(error_jump, 1);
}

static void *allocate_bytes(long size, int fill_byte) {
  size = (size + 15) & -16L;
  if (size > arena + sizeof arena - arena_top) raise_error("the arguments exceed the driver's buffer");
  arena_top += size;
  return memset(arena_top - size, fill_byte, size);
}

static Value *parse_value(void) {
  Value *value = allocate_bytes(sizeof *value, 0);
  if (*cursor == '[' || *cursor == '{') {
    value->tag = *cursor++ == '[' ? LIST : NONE;
    for (Value **last = &value->first; *cursor != ']' && *cursor != '}'; last = &(*last)->next, value->count++) {
      *last = parse_value();
      cursor += *cursor == ',' || *cursor == ':';
    }
    cursor++;
  } else if (*cursor == '"') {
    value->tag = TEXT;
    value->characters = allocate_bytes(sizeof(unsigned) * strcspn(++cursor, "\""), 0);
    for (; *cursor != '"'; cursor++)
      value->characters[value->count++] = *cursor == '\\' ? strtoul(cursor + 3, &cursor, 16) : *cursor;
    cursor++;
  } else {
    char *end = cursor + strcspn(cursor, ",:]}");
    int is_integer = cursor + strspn(cursor, "-0123456789") == end && end - cursor < 39;
    value->tag = *cursor == 'n' ? NONE : is_integer || strchr("tf", *cursor) ? INTEGER : REAL;
    value->real = value->integer = *cursor == 't';
    for (char *digit = cursor + (*cursor == '-'); is_integer && digit < end; digit++)
      value->integer = value->integer * 10 + (*cursor == '-' ? '0' - *digit : *digit - '0');
    if (!strchr("tfn", *cursor)) value->real = strtod(cursor, 0);
    cursor = end;
  }
  return value;
}

static void store_number(char *address, Type type, Value *number) {
  int size = type.golfcheck_size;
  if (number->tag != INTEGER && (number->tag != REAL || type.golfcheck_kind != GOLFCHECK_REAL))
    raise_error("an argument does not match its parameter's numeric type");
  if (type.golfcheck_kind != GOLFCHECK_REAL) memcpy(address, &number->integer, size);  // little-endian
  else if (size == sizeof(float)) *(float *)address = number->real;
  else if (size == sizeof(double)) *(double *)address = number->real;
  else *(long double *)address = number->real;
}

static long encode_utf8(char *address, unsigned code_point) {
  int extra_bytes = (code_point > 0x7f) + (code_point > 0x7ff) + (code_point > 0xffff);
  address[0] = extra_bytes ? 0xff80 >> extra_bytes | code_point >> 6 * extra_bytes : code_point;
  for (int index = 1; index <= extra_bytes; index++)
    address[index] = 0x80 | (code_point >> 6 * (extra_bytes - index) & 63);
  return extra_bytes + 1;
}

// Text is UTF-8 for a `char *`, and a wide string for anything larger.
static void store_row(char *address, Type type, Value *row) {
  if (row->tag < TEXT) raise_error("expected a string or list for a pointer parameter");
  row->address = address, row->type = type;
  for (long index = 0; row->tag == TEXT && index < row->count; index++) {
    if (type.golfcheck_size == 1) address += encode_utf8(address, row->characters[index]);
    else store_number(address, type, &(Value){INTEGER, row->characters[index]}), address += type.golfcheck_size;
  }
  for (Value *item = row->first; item; item = item->next, address += type.golfcheck_size)
    store_number(address, type, item);
}

static int is_output_buffer(Value *row) { return !row->count && !strcmp(result_mode, "changed"); }

static char *allocate_row(Value *row, Type type, long spare_bytes) {
  int is_text = row->tag == TEXT;
  long size = row->count * (is_text && type.golfcheck_size < 4 ? 4 : type.golfcheck_size);
  if (!is_text) spare_bytes = is_output_buffer(row) ? ARRAY_CAPACITY : 0;
  char *address = (char *)allocate_bytes(2 * PADDING + size + spare_bytes, is_text ? 0 : POISON_BYTE) + PADDING;
  store_row(address, type, row);
  return address;
}

static char *allocate_rows(Value *rows, Type type) {
  if (rows->tag != LIST) raise_error("expected a list for a two-dimensional parameter");
  long stride = type.golfcheck_row_size, index = 0;
  if (stride < 0) {
    char **table = (char **)((char *)allocate_bytes(2 * PADDING + rows->count * sizeof *table, 0) + PADDING);
    for (Value *row = rows->first; row; row = row->next) table[index++] = allocate_row(row, type, 0);
    rows->type = type;
    return rows->address = (char *)table;
  }
  if (!stride && rows->first) stride = rows->first->count * type.golfcheck_size;
  char *block = (char *)allocate_bytes(2 * PADDING + STRING_CAPACITY + rows->count * stride, 0) + PADDING;
  for (Value *row = rows->first; row; row = row->next) {
    if (row->count * type.golfcheck_size > stride) raise_error("a row is longer than its parameter's type allows");
    store_row(block + stride * index++, type, row);
  }
  return block;
}

void golfcheck_load_argument(void *parameter, Type type) {
  Value *value = next_argument;
  int size = type.golfcheck_depth ? sizeof(char *) : type.golfcheck_size;
  if (!value) {
    memset(parameter, POISON_BYTE, size);
    has_missing_argument = 1;
    return;
  }
  next_argument = value->next;
  if (type.golfcheck_kind == GOLFCHECK_OTHER) raise_error("a parameter has an unsupported type");
  // `f(s){puts(s);}` keeps a pointer in an int.
  if (!type.golfcheck_depth && type.golfcheck_kind != GOLFCHECK_REAL && size >= 4 && value->tag == TEXT)
    type = (Type){GOLFCHECK_SIGNED, 1, 1};
  if (!type.golfcheck_depth) return store_number(parameter, type, value);
  long spare_bytes = is_output_buffer(value) ? output_limit : STRING_CAPACITY + 16 * value->count;
  __int128 pointer =
    (long)(type.golfcheck_depth == 1 ? allocate_row(value, type, spare_bytes) : allocate_rows(value, type));
  memcpy(parameter, &pointer, size);
}

// Only a K&R-style function, whose parameters are bare names, may be called with too few arguments.
void golfcheck_check_arity(const char *parameters, const char *names) {
  long length = 0;
  for (; *parameters; parameters++) length += *parameters != ' ';
  if (next_argument) raise_error("called with too many arguments");
  if (has_missing_argument && length != strlen(names)) raise_error("called with too few arguments");
}

static __int128 read_integer(const char *address, Type type) {
  int size = type.golfcheck_size;
  __int128 integer = type.golfcheck_kind == GOLFCHECK_SIGNED && (signed char)address[size - 1] < 0 ? -1 : 0;
  memcpy(&integer, address, size);
  return integer;
}

static double read_real(const char *address, Type type) {
  int size = type.golfcheck_size;
  if (type.golfcheck_kind != GOLFCHECK_REAL) return read_integer(address, type);
  return size == sizeof(float) ? *(float *)address
    : size == sizeof(double) ? *(double *)address : *(long double *)address;
}

static void send_number(const char *address, Type type) {
  double real = read_real(address, type);
  __int128 integer = read_integer(address, type);
  int is_negative = real < 0;
  unsigned __int128 size = is_negative ? -integer : integer;
  if (type.golfcheck_kind != GOLFCHECK_REAL && integer == (int)integer) fprintf(responses, "%d", (int)integer);
  else if (type.golfcheck_kind != GOLFCHECK_REAL)
    fprintf(responses, "{\"hex\":\"%s%lx%016lx\"}", is_negative ? "-" : "", (long)(size >> 64), (long)size);
  else if (isfinite(real)) fprintf(responses, "%.17e", real);
  else fputs(isnan(real) ? "NaN" : is_negative ? "-Infinity" : "Infinity", responses);
}

static void send_text(const char *address, Type type) {
  putc('"', responses);
  for (unsigned code_point; (code_point = read_integer(address, type)); address += type.golfcheck_size) {
    char bytes[4] = {code_point};
    if (code_point == '"' || code_point == '\\') putc('\\', responses);
    fwrite(bytes, 1, type.golfcheck_size == 1 ? 1 : encode_utf8(bytes, code_point), responses);
  }
  putc('"', responses);
}

// Send an output array, which was passed empty, up to the last overwritten poison byte.
static void send_output_array(char *address, Type type) {
  char *end = address + ARRAY_CAPACITY;
  while (end > address && end[-1] == POISON_BYTE) end--;
  for (char *item = address; item < end; item += type.golfcheck_size) {
    if (item > address) putc(',', responses);
    send_number(item, type);
  }
}

// Send an argument's contents after the call.
static void send_argument(Value *value) {
  if (value->tag == TEXT && value->address) return send_text(value->address, value->type);
  if (value->tag != LIST) return (void)fputs("null", responses);
  putc('[', responses);
  if (is_output_buffer(value) && value->type.golfcheck_depth == 1) send_output_array(value->address, value->type);
  long index = 0;
  for (Value *item = value->first; item; item = item->next, index++) {
    if (index) putc(',', responses);
    if (item->tag < TEXT) send_number(value->address + index * value->type.golfcheck_size, value->type);
    else {
      if (value->address) item->address = ((char **)value->address)[index];  // the rows may have been reordered
      send_argument(item);
    }
  }
  putc(']', responses);
}

// Send the target of a returned pointer: an argument, or else a zero-terminated sequence.
static void send_pointee(char *address, Type type) {
  if (!address) return (void)fputs("null", responses);
  for (Value *argument = arguments->first; argument; argument = argument->next)
    if (argument->address == address) return send_argument(argument);
  if (type.golfcheck_depth == 1 && type.golfcheck_size == 1) return send_text(address, type);
  Type item = type.golfcheck_depth == 1 ? type : (Type){GOLFCHECK_UNSIGNED, sizeof address};
  putc('[', responses);
  for (long index = 0; index < output_limit && read_real(address, item); index++, address += item.golfcheck_size) {
    if (index) putc(',', responses);
    if (type.golfcheck_depth == 1) send_number(address, item);
    else send_pointee(*(char **)address, (Type){type.golfcheck_kind, type.golfcheck_size, 1});
  }
  putc(']', responses);
}

// Return `result` as a pointer if it lies in the program's data or heap, or else null.
static char *cast_to_address(void *result, Type type) {
  extern char __executable_start[], *sbrk();
  char *address = (char *)(long)read_integer(result, type);
  return address >= __executable_start && address < sbrk(0) ? address : 0;
}

void golfcheck_send_result(void *result, Type type) {
  int is_pointer = type.golfcheck_depth, is_value = type.golfcheck_kind % GOLFCHECK_OTHER;
  fflush(stdout);
  if (resets_stdin) {
    while (getchar() != EOF) continue;
    rewind(stdin);
  }
  fputs(delimiter, responses);
  if (!strcmp(result_mode, "changed")) send_argument(arguments);
  else if (!is_value) fputs("null", responses);
  else if (!strcmp(result_mode, "truth"))
    fputs((is_pointer ? !!*(char **)result : !!read_real(result, type)) ? "true" : "false", responses);
  else if (!strcmp(result_mode, "pointed") && !is_pointer)
    send_pointee(cast_to_address(result, type), (Type){GOLFCHECK_SIGNED, 1, 1});
  else if (strcmp(result_mode, "value")) fputs("null", responses);
  else if (is_pointer) send_pointee(*(char **)result, type);
  else send_number(result, type);
  fputs(delimiter, responses);
  fflush(responses);
}

static void handle_request(void) {
  Value *mode_value = parse_value()->first->next->next, *calls = mode_value->next->next, *seed = calls->next->first;
  memset(result_mode, 0, sizeof result_mode);
  for (long index = 0; index < mode_value->count; index++) result_mode[index] = mode_value->characters[index];
  char *after_request = arena_top;
  for (arguments = calls->first; arguments; arguments = arguments->next) {
    if (seed) srand(seed->integer), seed = seed->next;
    arena_top = after_request, next_argument = arguments->first, has_missing_argument = 0;
    // The zeros only reserve stack space for the parameters, which the wrapper assigns.
    golfcheck_call(0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L);
  }
}

int main(int argc, char **argv) {
  FILE *requests = fdopen(atoi(argv[2]), "r");
  delimiter = argv[1], responses = fdopen(atoi(argv[3]), "w");
  char *limit = getenv("GOLFCHECK_OUTPUT_LIMIT");
  if (limit) output_limit = atol(limit);
  resets_stdin = !!getenv("GOLFCHECK_RESET_STDIN");
  while (fgets(cursor = arena, sizeof arena / 2, requests)) {
    clock_t start_time = clock();
    arena_top = arena + (strlen(arena) + 16 & -16L), error_message = 0;
    if (!setjmp(error_jump)) handle_request();
    fprintf(responses, "%s[%f,", delimiter, (double)(clock() - start_time) / CLOCKS_PER_SEC);
    fprintf(responses, error_message ? "[\"raised\",\"%s\"]]" : "null]", error_message);
    for (long index = strlen(delimiter); index--;) putc(delimiter[index], responses);
    fflush(responses);
  }
}

#endif
