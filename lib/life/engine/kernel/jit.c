/* Registers are allocated by Belady's rule: evict the value whose next use is furthest off. */
#include "life/engine/kernel/jit.h"

#include <string.h>
#include <sys/mman.h>

#include "base/memory.h"

enum { REGISTERS = 16, VECTOR_BYTES = 32, NONE = -1, NEVER = XAG_GATES };
enum { LOAD = 0x6F, STORE = 0x7F }; /* vmovdqa */

/* A gate takes at most a load, itself, two spills and its outputs' stores, of 9 bytes each. */
enum { CODE_BYTES = 40 * XAG_GATES };

struct assembler {
    const struct xag *graph;
    uint8_t *at;
    unsigned instructions;
    int slots_used;
    struct {
        int gate, next_use;
    } registers[REGISTERS];
    int16_t register_of[XAG_GATES];
    int16_t slot_of[XAG_GATES];
};

/* A 256-bit instruction with a three-byte VEX prefix. Its last operand is the register `last`; or,
 * if that is NONE, a slot of the array at rdi. */
static void emit(struct assembler *assembler, uint8_t opcode, int target, int first, int last,
                 int slot)
{
    uint8_t bytes[9] = {
        0xC4,
        (uint8_t)((target < 8) << 7 | 0x40 | (last < 8) << 5 | 0x01),
        (uint8_t)((~first & 15) << 3 | 0x05),
        opcode,
        (uint8_t)((target & 7) << 3 | (last == NONE ? 0x87 : 0xC0 | (last & 7))),
    };
    int32_t offset = slot * VECTOR_BYTES;
    memcpy(bytes + 5, &offset, sizeof offset);
    memcpy(assembler->at, bytes, sizeof bytes);
    assembler->at += last == NONE ? 9 : 5;
    assembler->instructions++;
}

static int next_use(const struct xag *graph, int gate, int from)
{
    for (int i = from; i < graph->count; i++)
        if (graph->gates[i].first == gate || graph->gates[i].second == gate)
            return i;
    return NEVER;
}

static int take_register(struct assembler *assembler, int gate, int use)
{
    int best = 0;
    for (int i = 1; i < REGISTERS; i++)
        if (assembler->registers[i].next_use > assembler->registers[best].next_use)
            best = i;
    int old = assembler->registers[best].gate;
    assembler->register_of[old] = NONE;
    if (assembler->registers[best].next_use != NEVER && assembler->slot_of[old] == NONE) {
        assembler->slot_of[old] = (int16_t)assembler->slots_used++;
        emit(assembler, STORE, best, 0, NONE, assembler->slot_of[old]);
    }
    assembler->registers[best].gate = gate;
    assembler->registers[best].next_use = use;
    assembler->register_of[gate] = (int16_t)best;
    return best;
}

static int in_register(struct assembler *assembler, int gate, int now)
{
    if (assembler->register_of[gate] == NONE)
        emit(assembler, LOAD, take_register(assembler, gate, now), 0, NONE,
             assembler->slot_of[gate]);
    return assembler->register_of[gate];
}

static int emit_gate(struct assembler *assembler, int index)
{
    static const uint8_t opcodes[] = {
        [XAG_AND] = 0xDB, [XAG_OR] = 0xEB, [XAG_XOR] = 0xEF, [XAG_AND_NOT] = 0xDF};
    const struct xag *graph = assembler->graph;
    struct xag_gate gate = graph->gates[index];
    bool swap = gate.operation != XAG_AND_NOT && assembler->register_of[gate.first] == NONE;
    int a = swap ? gate.second : gate.first, b = swap ? gate.first : gate.second;
    int first = in_register(assembler, a, index), last = assembler->register_of[b];
    assembler->registers[first].next_use = next_use(graph, a, index + 1);
    if (last != NONE)
        assembler->registers[last].next_use = next_use(graph, b, index + 1);
    int target = take_register(assembler, index, next_use(graph, index, index + 1));
    emit(assembler, opcodes[gate.operation], target, first, last, assembler->slot_of[b]);
    return target;
}

static bool assemble(struct assembler *assembler, const xag_literal outputs[JIT_OUTPUTS])
{
    static const uint8_t endbr64[] = {0xF3, 0x0F, 0x1E, 0xFA}, ret = 0xC3;
    const struct xag *graph = assembler->graph;
    for (int i = 0; i < REGISTERS; i++)
        assembler->registers[i].next_use = NEVER;
    for (int i = 0; i < graph->count; i++) {
        assembler->register_of[i] = NONE;
        assembler->slot_of[i] = (int16_t)(xag_is_gate(graph, i) ? NONE : i - 1);
    }
    memcpy(assembler->at, endbr64, sizeof endbr64);
    assembler->at += sizeof endbr64;
    int stored = 0;
    for (int index = JIT_INPUTS + 1; index < graph->count; index++) {
        int target = emit_gate(assembler, index);
        for (int i = 0; i < JIT_OUTPUTS; i++)
            if (outputs[i] == 2 * index) {
                emit(assembler, STORE, target, 0, NONE, JIT_INPUTS + i);
                stored++;
            }
    }
    *assembler->at = ret;
    return stored == JIT_OUTPUTS && assembler->slots_used <= JIT_SLOTS;
}

bool life_jit_compile(const struct xag *graph, const xag_literal outputs[JIT_OUTPUTS],
                      struct machine_code *code)
{
    struct error ignored;
    *code = (struct machine_code){.pages = bt_pages_allocate(CODE_BYTES, &ignored)};
    struct assembler assembler = {graph, code->pages, .slots_used = JIT_INPUTS + JIT_OUTPUTS};
    if (!code->pages || !assemble(&assembler, outputs) ||
        mprotect(code->pages, CODE_BYTES, PROT_READ | PROT_EXEC) != 0) {
        life_jit_free(code);
        return false;
    }
    code->instructions = assembler.instructions;
    memcpy(&code->run, &code->pages, sizeof code->run);
    return true;
}

void life_jit_free(struct machine_code *code)
{
    bt_pages_free(code->pages, CODE_BYTES);
    *code = (struct machine_code){0};
}
