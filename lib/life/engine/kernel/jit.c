/* Registers are allocated by Belady's rule: evict the value whose next use is furthest off. */
#include "life/engine/kernel/jit.h"

#include <string.h>
#include <sys/mman.h>

#include "base/cpu.h"
#include "base/memory.h"

enum { REGISTERS = 16, VECTOR_BYTES = 32, NONE = -1, NEVER = XAG_GATES };
enum { LOAD = 0x6F, STORE = 0x7F /* vmovdqa */, TERNARY_LOGIC = 0x25 };

/* A gate takes at most two loads, two spills, itself and its output's store, of up to 11 bytes. */
enum { CODE_BYTES = 72 * XAG_GATES };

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
    /* What each gate's instruction reads. The third may be 0, and all are for a gate that has been
     * merged into another. */
    uint16_t operands[XAG_GATES][3];
};

static void emit_byte(struct assembler *assembler, int byte)
{
    *assembler->at++ = (uint8_t)byte;
}

/* A 256-bit instruction, with a VEX or an EVEX prefix. Its last operand is the register `last`; or,
 * if that is NONE, a slot of the array at rdi. */
static void emit(struct assembler *assembler, int opcode, int target, int first, int last, int slot)
{
    bool evex = opcode == TERNARY_LOGIC;
    emit_byte(assembler, evex ? 0x62 : 0xC4);
    emit_byte(assembler, (target < 8) << 7 | 0x40 | (last < 8) << 5 | (evex ? 0x13 : 0x01));
    emit_byte(assembler, (~first & 15) << 3 | 0x05);
    if (evex)
        emit_byte(assembler, 0x28);
    emit_byte(assembler, opcode);
    emit_byte(assembler, (target & 7) << 3 | (last == NONE ? 0x87 : 0xC0 | (last & 7)));
    for (int shift = 0; last == NONE && shift < 32; shift += 8)
        emit_byte(assembler, slot * VECTOR_BYTES >> shift);
    assembler->instructions++;
}

static int next_use(const struct assembler *assembler, int gate, int from)
{
    for (int i = from; i < assembler->graph->count; i++) {
        const uint16_t *operands = assembler->operands[i];
        if (operands[0] == gate || operands[1] == gate || operands[2] == gate)
            return i;
    }
    return NEVER;
}

static void give_register(struct assembler *assembler, int which, int gate, int use)
{
    assembler->register_of[assembler->registers[which].gate] = NONE;
    assembler->register_of[gate] = (int16_t)which;
    assembler->registers[which].gate = gate;
    assembler->registers[which].next_use = use;
}

static int take_register(struct assembler *assembler, int gate, int use)
{
    int best = 0;
    for (int i = 1; i < REGISTERS; i++)
        if (assembler->registers[i].next_use > assembler->registers[best].next_use)
            best = i;
    int old = assembler->registers[best].gate;
    if (assembler->registers[best].next_use != NEVER && assembler->slot_of[old] == NONE) {
        assembler->slot_of[old] = (int16_t)assembler->slots_used++;
        emit(assembler, STORE, best, 0, NONE, assembler->slot_of[old]);
    }
    give_register(assembler, best, gate, use);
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
    struct xag_gate gate = assembler->graph->gates[index];
    bool swap = gate.operation != XAG_AND_NOT && assembler->register_of[gate.first] == NONE;
    int a = swap ? gate.second : gate.first, b = swap ? gate.first : gate.second;
    int first = in_register(assembler, a, index), last = assembler->register_of[b];
    assembler->registers[first].next_use = next_use(assembler, a, index + 1);
    if (last != NONE)
        assembler->registers[last].next_use = next_use(assembler, b, index + 1);
    int target = take_register(assembler, index, next_use(assembler, index, index + 1));
    emit(assembler, opcodes[gate.operation], target, first, last, assembler->slot_of[b]);
    return target;
}

/* A gate's truth table over three operands, as vpternlog takes it. */
static int truth_table(const struct xag *graph, int index, const uint16_t operands[3])
{
    static const int columns[3] = {0xF0, 0xCC, 0xAA};
    for (int i = 0; i < 3; i++)
        if (index == operands[i])
            return columns[i];
    struct xag_gate gate = graph->gates[index];
    int a = truth_table(graph, gate.first, operands), b = truth_table(graph, gate.second, operands);
    return XAG_APPLY(gate.operation, a, b);
}

static void swap_operands(uint16_t *a, uint16_t *b)
{
    uint16_t held = *a;
    *a = *b;
    *b = held;
}

/* It overwrites its first operand, so that is a copy unless one is no longer needed. */
static int emit_merged_gates(struct assembler *assembler, int index)
{
    uint16_t *operands = assembler->operands[index];
    const int16_t *register_of = assembler->register_of;
    for (int i = 1; i < 3; i++)
        if (register_of[operands[i]] != NONE &&
            next_use(assembler, operands[i], index + 1) == NEVER)
            swap_operands(&operands[0], &operands[i]);
    if (register_of[operands[1]] == NONE)
        swap_operands(&operands[1], &operands[2]);
    int second = in_register(assembler, operands[1], index), target = register_of[operands[0]];
    int use = next_use(assembler, index, index + 1);
    if (target != NONE && next_use(assembler, operands[0], index + 1) == NEVER) {
        give_register(assembler, target, index, use);
    } else {
        int source = target;
        target = take_register(assembler, index, use);
        emit(assembler, LOAD, target, 0, source, assembler->slot_of[operands[0]]);
    }
    emit(assembler, TERNARY_LOGIC, target, second, register_of[operands[2]],
         assembler->slot_of[operands[2]]);
    emit_byte(assembler, truth_table(assembler->graph, index, operands));
    for (int i = 0; i < 3; i++)
        if (register_of[operands[i]] != NONE)
            assembler->registers[register_of[operands[i]]].next_use =
                next_use(assembler, operands[i], index + 1);
    return target;
}

/* With `merge`, a gate takes in an operand that nothing else reads. */
static void list_operands(struct assembler *assembler, const xag_literal outputs[JIT_OUTPUTS],
                          bool merge)
{
    const struct xag *graph = assembler->graph;
    uint16_t readers[XAG_GATES] = {0};
    for (int i = 0; i < JIT_OUTPUTS; i++)
        readers[outputs[i] / 2]++;
    for (int i = JIT_INPUTS + 1; i < graph->count; i++) {
        readers[assembler->operands[i][0] = graph->gates[i].first]++;
        readers[assembler->operands[i][1] = graph->gates[i].second]++;
    }
    for (int i = JIT_INPUTS + 1; merge && i < graph->count; i++)
        for (int side = 0; side < 2 && !assembler->operands[i][2]; side++) {
            uint16_t *own = assembler->operands[i], *inner = assembler->operands[own[side]];
            if (!xag_is_gate(graph, own[side]) || readers[own[side]] > 1 || inner[2] ||
                inner[0] == own[!side] || inner[1] == own[!side])
                continue;
            own[side] = inner[0];
            own[2] = inner[1];
            inner[0] = inner[1] = 0;
        }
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
    list_operands(assembler, outputs, bt_cpu_has_avx512());
    for (int index = JIT_INPUTS + 1; index < graph->count; index++) {
        if (!assembler->operands[index][0])
            continue;
        int target =
            (assembler->operands[index][2] ? emit_merged_gates : emit_gate)(assembler, index);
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
