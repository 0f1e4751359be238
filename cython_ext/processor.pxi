# Speed-ups that depend on the compiler or the processor. Neither changes a result.

cdef extern from * nogil:
    """
    #if defined(__GNUC__) && defined(__x86_64__) && __cplusplus >= 201103L
    template <class Call>
    __attribute__((target("avx2"), flatten)) static double call_with_avx2(Call call) {
        return call();
    }
    #define with_wide_vectors(call) \\
        (__builtin_cpu_supports("avx2") ? call_with_avx2([&] { return call; }) : call)
    #else
    #define with_wide_vectors(call) (call)
    #endif

    static inline void prefetch(const void *start, size_t n_bytes) {
    #if defined(__GNUC__)
        for (size_t i = 0; i < n_bytes; i += 64) __builtin_prefetch((const char *) start + i);
    #endif
    }
    """
    # Compiles the call in its argument a second time for AVX2, and takes that where the processor
    # has it. Fused multiply-add stays off, since it would round differently. The call must
    # return a double, if only 0.
    double with_wide_vectors(double call)
    void prefetch(const void *start, size_t n_bytes)
