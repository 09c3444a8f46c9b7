/* The choice of instruction set.
 *
 * Each file in kernels/ is compiled once for each set, and defines a struct of functions with
 * LO_DEFINE_KERNELS(name). Its header calls LO_DECLARE_KERNELS(name), after which name() returns
 * the struct for the set in use. */
#pragma once

/* The sets of this architecture, from the weakest up. CMakeLists.txt holds their flags. */
#if defined(__x86_64__)
#define LO_EACH_SET(X, name) X(name, baseline) X(name, avx2) X(name, avx512)
#elif defined(__aarch64__)
#define LO_EACH_SET(X, name) X(name, baseline) X(name, neon)
#elif defined(__wasm_simd128__)
#define LO_EACH_SET(X, name) X(name, wasm)
#else
#define LO_EACH_SET(X, name) X(name, baseline)
#endif

/* The position in that list of the set in use. */
unsigned lo_set_index(void);

#define LO_SET_EXTERN(name, set) extern const struct name name##_##set;
#define LO_SET_ADDRESS(name, set) &name##_##set,
#define LO_DECLARE_KERNELS(name)                                                                   \
    LO_EACH_SET(LO_SET_EXTERN, name)                                                               \
    static inline const struct name *name(void) {                                                  \
        static const struct name *const sets[] = {LO_EACH_SET(LO_SET_ADDRESS, name)};              \
        return sets[lo_set_index()];                                                               \
    }                                                                                              \
    struct name

#define LO_SET_PASTE(name, set) name##_##set
#define LO_SET_NAME(name, set) LO_SET_PASTE(name, set)
#define LO_DEFINE_KERNELS(name) const struct name LO_SET_NAME(name, LO_SET)
