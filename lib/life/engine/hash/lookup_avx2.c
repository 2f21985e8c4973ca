#include "life/engine/hash/lookup_avx2.h"

#ifdef __x86_64__
#include <immintrin.h>

#include "base/cpu.h"
#include "life/engine/hash/store_internal.h"

#define AVX2_INLINE static ALWAYS_INLINE CPU_AVX2_TARGET

_Static_assert(GROUP_SLOTS == 4 && KEYS_A_VECTOR == 4, "each is one vector");
_Static_assert(offsetof(struct slot_probe, slot) == 4, "the high half of a product");

AVX2_INLINE __m128i load(const void *from)
{
    return _mm_loadu_si128(from);
}

/* The keys were stored one by one just now, so a single load of both would stall. */
AVX2_INLINE __m256i hash_terms(const struct node_key *low, const struct node_key *high)
{
    return _mm256_mullo_epi32(_mm256_set_m128i(load(high), load(low)),
                              _mm256_broadcastsi128_si256(load(KEY_FACTORS)));
}

CPU_AVX2_TARGET void life_fetch_slots_avx2(const struct node_store *store,
                                           struct store_lookup *lookup)
{
    const uint32_t *slots = store->slots;
    const struct node_key *keys = lookup->items;
    __m256i slot_count = _mm256_set1_epi64x(store->slot_count);
    __m256i probe_bits = _mm256_set1_epi64x((int64_t)probe_mask(store));
    for (size_t i = 0, count = lookup->count; i < count; i += KEYS_A_VECTOR) {
        __m256i halves = _mm256_hadd_epi32(hash_terms(&keys[i], &keys[i + 2]),
                                           hash_terms(&keys[i + 1], &keys[i + 3]));
        __m256i hashes = _mm256_add_epi32(halves, _mm256_srli_epi64(halves, 32));
        _mm256_storeu_si256((void *)&lookup->probes[i],
                            _mm256_mul_epu32(hashes, slot_count) & probe_bits);
#pragma GCC unroll 4
        for (size_t k = 0; k < KEYS_A_VECTOR; k++)
            __builtin_prefetch(&slots[lookup->probes[i + k].slot]);
    }
}

/* The index in the probe's first group that has its tag. If there is none, it has tag bits. */
AVX2_INLINE uint32_t least_difference(__m128i group, const struct slot_probe *probe)
{
    __m128i least = group ^ _mm_set1_epi32((int)probe->tag);
    least = _mm_min_epu32(least, _mm_shuffle_epi32(least, _MM_SHUFFLE(1, 0, 3, 2)));
    least = _mm_min_epu32(least, _mm_shuffle_epi32(least, _MM_SHUFFLE(2, 3, 0, 1)));
    return (uint32_t)_mm_cvtsi128_si32(least);
}

CPU_AVX2_TARGET void life_fetch_nodes_avx2(const struct node_store *store,
                                           const struct store_lookup *lookup)
{
    const struct node_store table = table_of(store);
    square_id *ids = lookup->ids;
    for (size_t i = 0, count = lookup->count; i < count; i++) {
        const struct slot_probe *probe = &lookup->probes[i];
        uint32_t least = least_difference(load(&table.slots[probe->slot]), probe);
        ids[i] = least & -(uint32_t)(least < -table.tag_mask);
        prefetch_node(&table, ids[i]);
    }
}

CPU_AVX2_TARGET uint64_t life_check_nodes_avx2(const struct node_store *store,
                                               const struct store_lookup *lookup)
{
    const struct node_key *keys = lookup->items;
    uint64_t missed = 0;
    for (size_t i = lookup->count; i-- > 0;) {
        __m128i differences = load(&store->nodes[lookup->ids[i]].key) ^ load(&keys[i]);
        missed = 2 * missed + !_mm_testz_si128(differences, differences);
    }
    return missed;
}

AVX2_INLINE unsigned zero_lanes(__m128i lanes)
{
    return (unsigned)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(lanes, _mm_setzero_si128())));
}

CPU_AVX2_TARGET uint64_t life_add_nodes_avx2(struct node_store *store,
                                             const struct store_lookup *lookup, uint64_t missed)
{
    const struct node_store table = table_of(store);
    const struct node_key *keys = lookup->items;
    uint32_t node_count = store->node_count;
    for (uint64_t left = missed; left; left &= left - 1) {
        size_t i = (size_t)__builtin_ctzll(left);
        const struct slot_probe *probe = &lookup->probes[i];
        __m128i group = load(&table.slots[probe->slot]);
        unsigned free_slots = zero_lanes(group);
        if (!free_slots || !(least_difference(group, probe) & table.tag_mask))
            continue;
        table.nodes[node_count] = (struct hash_node){keys[i], UNKNOWN};
        table.slots[probe->slot + (unsigned)__builtin_ctz(free_slots)] = probe->tag | node_count;
        lookup->ids[i] = node_count++;
        missed ^= left & -left;
    }
    store->node_count = node_count;
    return missed;
}
#endif
