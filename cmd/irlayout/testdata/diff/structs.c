/* The structs that the binaries in this folder describe. Run ./build after a change. */
typedef struct { char tag; long long count; double mean; void *next; } sample_t;
struct flags { unsigned low : 3, high : 9; char kind; int : 0; short level : 5; };
struct __attribute__((packed)) wire { char kind; int length; };
struct wide { char kind; int value __attribute__((aligned(32))); };
union number { char text[5]; int value; };
struct nested {
  sample_t samples[3];
  union number number;
  struct { short row; char column; };
  _Complex float wave;
  int grid[2][3];
  void (*callback)(int);
};
typedef struct message { int length; char kind; short data[]; } message_t;
struct reserved { int value; int __pad0; long long next; };

struct nested nested;
struct flags flags;
struct wire wire;
struct wide wide;
struct reserved reserved;
message_t *message;
int length(message_t *m) { return m->length; }
