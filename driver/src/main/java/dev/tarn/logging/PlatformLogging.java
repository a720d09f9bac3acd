package dev.tarn.logging;

import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * The SLF4J provider of the self-contained jars, whose private SLF4J cannot see the application's.
 * It hands Tarn's messages to {@link System.Logger}, which the application does control. Unlike
 * slf4j-jdk14, it keeps the bundled libraries quiet: ORC reports every file that it opens, and
 * their failures reach Tarn as exceptions. The Maven artifact does not register it.
 */
public final class PlatformLogging implements SLF4JServiceProvider {
  @Override
  public ILoggerFactory getLoggerFactory() {
    return name -> name.startsWith("dev.tarn.") ? new PlatformLogger(name) : NOPLogger.NOP_LOGGER;
  }

  @Override
  public IMarkerFactory getMarkerFactory() {
    return new BasicMarkerFactory();
  }

  @Override
  public MDCAdapter getMDCAdapter() {
    return new NOPMDCAdapter();
  }

  @Override
  public String getRequestedApiVersion() {
    return "2.0.99";
  }

  @Override
  public void initialize() {}
}
