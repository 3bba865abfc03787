from allauth.usersessions.views import ListUserSessionsView
from django.urls import include, path, re_path
from django.views.defaults import page_not_found

from accounts import views

urlpatterns = [
    path("setup/<str:token>/", views.setup, name="setup"),
    path("accounts/password/reset/", views.password_reset),
    path("accounts/email/", views.change_email),
    path("accounts/sessions/", ListUserSessionsView.as_view(template_name="accounts/devices.html")),
    path("_allauth/app/v1/account/email", views.app_email),
    path("accounts/", include("allauth.urls")),
    path("_allauth/app/v1/auth/password/request", views.app_password_reset),
    # allauth routes these even where nobody has a phone number, and they then crash.
    re_path("^_allauth/app/v1/(?:account|auth)/phone", page_not_found, {"exception": None}),
    path("_allauth/", include("allauth.headless.urls")),
    path("admin/members/", views.members, name="members"),
    path("admin/members/<int:pk>/reset-link/", views.issue_reset_link, name="issue-reset-link"),
]
