/* Offers lanes.h to test_lanes.py. Each function writes its result over the first of two sets of lanes. */

#include <string.h>
#define CYTHON_INLINE inline
typedef long long Int;
#include "lanes.h"

#define OFFER(name, Result, call)             \
    void probe_##name(char *bytes) {          \
        Lanes first, second;                  \
        unsigned long long words[2];          \
        memcpy(&first, bytes, 16);            \
        memcpy(&second, bytes + 16, 16);      \
        memcpy(words, bytes, 16);             \
        Result result = call;                 \
        memset(bytes, 0, 16);                 \
        memcpy(bytes, &result, sizeof result); \
    }

OFFER(each_lane, Lanes, each_lane(words[0]))
OFFER(interleaved, Lanes, interleaved(words[0], words[1]))
OFFER(lanes_added, Lanes, lanes_added(first, second))
OFFER(lanes_counted, Lanes, lanes_counted(first, second))
OFFER(lanes_masked, Lanes, lanes_masked(first, second))
OFFER(lanes_max, Lanes, lanes_max(first, second))
OFFER(lanes_above, Lanes, lanes_above(first, second))
OFFER(lane_bits, Int, lane_bits(first, second))
OFFER(lane_bytes, Int, lane_bytes(first))
