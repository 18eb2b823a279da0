// Runs one block. A thread runs until it must wait for others, and what CUDA leaves undefined is a failure.
#include <algorithm>
#include <ucontext.h>

enum State { READY, AT_BARRIER, AT_SHUFFLE, AT_ACTIVE_MASK, DONE };
struct Thread {
  ucontext_t context;
  State state;
  unsigned key, source;  // the key is a shuffle's mask, or the line of an __activemask()
  unsigned long long offered, received;
  alignas(16) char stack[1 << 17];
};
static Thread threads[1024];
static ucontext_t scheduler;
static void (*entry)(void**);
static void** arguments;

static unsigned long long waitAt(State state, unsigned key) {
  Thread& self = threads[threadIdx.x];
  self.state = state;
  self.key = key;
  swapcontext(&self.context, &scheduler);
  return self.received;
}

extern "C" {
void __syncthreads() { waitAt(AT_BARRIER, 0); }
unsigned activeLanes(int line) { return waitAt(AT_ACTIVE_MASK, line); }
unsigned long long exchange(unsigned mask, unsigned long long bits, unsigned source, unsigned width) {
  threads[threadIdx.x].offered = bits;
  threads[threadIdx.x].source = threadIdx.x % 32 / width * width + source % width;
  return waitAt(AT_SHUFFLE, mask);
}
}

/** Lets the lanes go on that wait together with thread `t`, if they are all that its op needs. */
static bool releaseLanes(unsigned t, unsigned count) {
  Thread* warp = threads + t / 32 * 32;
  const State state = threads[t].state;
  unsigned present = 0;
  for (unsigned lane = 0; lane < 32 && warp + lane < threads + count; lane++)
    if (warp[lane].state == state && warp[lane].key == threads[t].key) present |= 1u << lane;
  if (state == AT_SHUFFLE && present != threads[t].key) return false;
  for (unsigned lane = 0; lane < 32; lane++) {
    if (!(present >> lane & 1)) continue;
    const unsigned source = warp[lane].source;
    warp[lane].received = state == AT_ACTIVE_MASK ? present : present >> source & 1 ? warp[source].offered : 0xbadbadbadbad;
    warp[lane].state = READY;
  }
  return true;
}

static bool runBlock(unsigned count) {
  for (Thread* each = threads; each < threads + count; each++) {
    getcontext(&each->context);
    each->context.uc_stack = {each->stack, 0, sizeof each->stack};
    makecontext(&each->context, [] { entry(arguments), waitAt(DONE, 0); }, 0);
    each->state = READY;
  }
  const auto all = [&](State state) { return std::all_of(threads, threads + count, [&](Thread& t) { return t.state == state; }); };
  for (;;) {
    for (threadIdx.x = 0; threadIdx.x < count; threadIdx.x++)
      if (threads[threadIdx.x].state == READY) swapcontext(&scheduler, &threads[threadIdx.x].context);
    bool goesOn = false;
    for (State state : {AT_SHUFFLE, AT_ACTIVE_MASK}) {
      if (goesOn) break;
      for (unsigned t = 0; t < count; t++) goesOn |= threads[t].state == state && releaseLanes(t, count);
    }
    if (goesOn) continue;
    if (!all(AT_BARRIER)) return all(DONE);
    for (unsigned t = 0; t < count; t++) threads[t].state = READY;
  }
}
