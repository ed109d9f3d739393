from scd_core.project import learning
from scd_core.ui import session
from scd_core.ui.review import desk, navigation, sidebar
from scd_core.ui.widgets import next_step

project = session.project()

if document_id := navigation.open_document(project):
    learning.catch_up(project)
    desk.show(project, document_id)
    sidebar.show(project, document_id)
elif project.summaries():
    navigation.show_the_end()
    sidebar.show(project, None)
else:
    next_step("there is nothing to review yet. Add your texts, or load the example.", "Corpus")
