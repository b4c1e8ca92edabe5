// The classes that classes.elf describes. Run ./build after a change.
namespace app {
struct Empty {};
struct Base { Base() {} int id; char tag; };
struct Derived : Base, Empty { char mark; static int count; };
struct Root { virtual void run() {} int state; };
struct Shared : virtual Root { int extra; };
struct Members { int Root::*data; void (Root::*method)(); };
template <class T> struct Box { T value; };
} // namespace app

app::Derived derived;
app::Shared shared;
app::Members members;
app::Box<char> small;
app::Box<double> large;
