package dev.tarn.storage;

import java.nio.file.Path;

/** A data file as a listing found it. The three parts together identify its content. */
public record DataFile(Path path, long size, long modifiedNanos) {}
