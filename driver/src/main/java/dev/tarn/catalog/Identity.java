package dev.tarn.catalog;

/** How an identity column counts. The metastore keeps the counter apart from the definition. */
public record Identity(long start, long step, boolean allowsExplicitValues) {}
