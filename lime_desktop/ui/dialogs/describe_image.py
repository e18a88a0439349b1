"""Having an image described, from wherever the writer meets it."""

from collections.abc import Callable
from dataclasses import replace

from lime_desktop.app.library import image_descriptions, privacy
from lime_desktop.app.library.image_descriptions import ImageCall
from lime_desktop.core.errors import LimeError
from lime_desktop.ui.dialogs.consent import ApprovalSheet
from lime_desktop.ui.state.views import Section
from lime_desktop.ui.text.translation import language, tr
from lime_desktop.ui.widgets.basics import column, label, row
from lime_desktop.ui.widgets.thumbnail import Thumbnail


def describe(view: Section, source_id: str, then: Callable[[], object] = bool) -> None:
    session, notice = view.session, view.notice
    lime, spoken = session.lime, language()

    def failed(error: LimeError) -> None:
        session.describing.discard(source_id)
        session.cloud_changed.emit()
        if error.code == "stopped":
            notice.hide()
        else:
            notice.fail(error, (tr("Open Settings"), lambda: session.wants_page.emit("settings")))

    def done(_: object) -> None:
        session.describing.discard(source_id)
        notice.hide()
        session.library_changed.emit()
        session.cloud_changed.emit()
        then()

    def send(call: ImageCall) -> None:
        if source_id not in session.describing:
            session.describing.add(source_id)
            cancel = notice.tell_busy(tr("{model} is looking at the image…", model=call.model.name))
            run.long(lambda: image_descriptions.describe(lime, call, cancel), done)

    def keep() -> None:
        session.change(run, lambda: privacy.set_private(lime, source_id, True))
        notice.tell(tr("The image is now private. It stays on this computer."))

    def prepared(call: ImageCall) -> None:
        if not (call.cloud_request and call.route.awaits_consent):
            send(call)
            return
        sheet = ApprovalSheet(
            view,
            session,
            call.cloud_request,
            call.cloud_request.kinds,
            lambda p: send(replace(call, cloud_request=p)),
        )
        what = tr(
            "This copy of the image goes, without its file name or where and when it was taken. "
            "It is described once, and Lime keeps the description."
        )
        image = Thumbnail(call.request.image or b"", tr("The image"), 240, 180)
        always = tr(
            "“Always allow” covers images, and text for analysis, from now on. An image "
            "goes only when you ask to have it described."
        )
        sheet.ask([row(image, column(label(what), label(always, "small"), None), gap=16)], keep)

    run = session.runner(view, failed)
    run.long(lambda: image_descriptions.prepare(lime, source_id, spoken), prepared)
