"""The dragging end of X11's drag and drop."""

from Xlib import X, display
from Xlib.protocol import event


def drop(window_id, content, pump, kind="text/uri-list"):
    """`pump` lets the window take its events."""
    connection = display.Display()
    atom, target = connection.intern_atom, connection.create_resource_object("window", window_id)
    source = connection.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
    for name, values in (
        ("Enter", [5 << 24, atom(kind), 0, 0]),
        ("Position", [0, 9 << 16 | 9, 0, 0]),
        ("Drop", [0] * 4),
    ):
        target.send_event(
            event.ClientMessage(window=target, client_type=atom(f"Xdnd{name}"), data=(32, [source.id, *values]))
        )
    connection.sync()
    pump()
    connection.sync()
    while connection.pending_events():
        request = connection.next_event()
        if request.type == X.SelectionRequest:
            request.requestor.change_property(request.property, request.target, 8, content.encode())
            fields = {name: getattr(request, name) for name in ("time", "requestor", "selection", "target", "property")}
            request.requestor.send_event(event.SelectionNotify(**fields))
    connection.sync()
    pump()
    connection.close()
