from django.urls import path

from . import views

urlpatterns = [
    path("documents/<uuid:token>", views.document, name="document"),
    path("documents/<uuid:token>/file", views.file, name="document_file"),
]
