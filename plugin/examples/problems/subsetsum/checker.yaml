plugin: subsetsum
