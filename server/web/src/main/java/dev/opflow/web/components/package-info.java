/** What the editor is told of a flow's parameters, and of the components that it can use. */
package dev.opflow.web.components;
