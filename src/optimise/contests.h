// The microbial GA's contests (Harvey 2011), which its variants share.
#pragma once

#include "optimise/method.h"

// Draws disjoint pairs, and moves them to the front of the members. Returns how many pairs.
size_t contests_draw(Search *search);

// For each pair, puts the winner first and adds the loser's replacement to the batch.
Status contests_hold(Search *search, size_t pairs);

// A migrant takes the place of the worst member.
Status contests_welcome(Search *search, Individual *migrant);
