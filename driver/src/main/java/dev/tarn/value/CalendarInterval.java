package dev.tarn.value;

/** A length of time whose months and days take their length from the date they are added to. */
public record CalendarInterval(int months, int days, long micros) {}
