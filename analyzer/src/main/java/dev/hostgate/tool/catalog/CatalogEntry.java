package dev.hostgate.tool.catalog;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ToolModel;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/** One entry of the catalogue. Its model is made when it is first needed. */
final class CatalogEntry {
  private final DocumentNode data;
  private volatile @Nullable ToolModel model;

  CatalogEntry(DocumentNode data) {
    this.data = data;
  }

  boolean isVersioned() {
    return data.get("versioned").isTrue();
  }

  boolean coversScript(String program) {
    return program.equals(data.get("coversScript").text());
  }

  /** Two threads may each make one; models have no state, so either will do. */
  ToolModel model() {
    ToolModel made = model;
    if (made == null) {
      made = OutputShape.addedTo(instantiate(), data);
      model = made;
    }
    return made;
  }

  private ToolModel instantiate() {
    DocumentNode name = data.get("model");
    try {
      Constructor<?> constructor =
          Class.forName("dev.hostgate.tool." + name.text()).getConstructors()[0];
      return (ToolModel)
          (constructor.getParameterCount() == 0
              ? constructor.newInstance()
              : constructor.newInstance(data));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(name.origin() + ": cannot make the model " + name.text(), e);
    }
  }
}
