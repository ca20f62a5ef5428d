/** Plans or runs one operator on given inputs. It knows nothing of the graph or the cache. */
package dev.opflow.engine.node;
