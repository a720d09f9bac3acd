package dev.tarn.jdbc.base;

/** The name and version that the driver, the server and the commands report. */
public final class Product {
  public static final String NAME = "Tarn";
  public static final int MAJOR_VERSION = 0;
  public static final int MINOR_VERSION = 1;
  public static final String VERSION = MAJOR_VERSION + "." + MINOR_VERSION + ".0";

  private Product() {}
}
