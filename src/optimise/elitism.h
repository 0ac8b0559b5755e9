// For the methods that keep the best of parents and children together. Their members are viable,
// and between generations the best is first.
#pragma once

#include "optimise/method.h"

Status elitism_admit(Search *search, Individual *individual);

// Keeps `population` members: by cost, or with a list of scores by front and crowding.
Status elitism_select(Search *search);

// Admits a migrant, and selects again.
Status elitism_welcome(Search *search, Individual *migrant);

// Fills the batch with the children of parents that won tournaments of two.
Status elitism_breed(Search *search);
